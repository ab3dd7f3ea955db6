#pragma once

#include "core/backend.hpp"
#include "ui/host.hpp"

namespace filterdeck {

class CodeRuntime;

/// How the window starts.
struct WindowStart {
    std::vector<std::string> inputs{};  ///< At least one.
    std::string fallback{};             ///< Plays, with a notice, if an input cannot be opened; empty for none.
    ModeWish camera_mode{};
    std::string virtual_camera{};  ///< The device to send to from the start; empty for none.
    bool microphone = false;
    std::optional<Chain> chain{};  ///< Unset for the one that the last run ended with.
    std::string notice{};          ///< An error to show at once; empty for none.
    bool paused = false;
    bool full_screen = false;
    bool vsync = true;
    std::string landmarks{};  ///< The file for Landmarks; empty for none.

    /// Closes after showing this many frames of each source, or at its end. Such a run is a script's: it neither reads
    /// nor writes settings, and an error ends it, unless it is that of one source among several.
    std::optional<long> frames{};
};

/// How to go on in a new process, after a custom filter has spoiled this one.
struct Restart {
    std::string notice{};
    bool paused = false;
    std::vector<std::string> inputs{};  ///< That were playing.
};

struct WindowFigures {
    std::string decoder{};
    std::string display{};
    long frames = 0;  ///< That reached the screen, over all sources.
    long dropped = 0;
    double fps = 0;
    double median_delay_milliseconds = 0;
    double p99_delay_milliseconds = 0;
    long redraws = 0;
    std::vector<std::string> problems{};  ///< That the tiles of several sources showed at the end.
    std::optional<Restart> restart{};
};

/// Returns when the window is closed, or on SIGINT or SIGTERM. Throws an Error if it or its only input cannot be
/// opened.
WindowFigures show_window(Backend& backend, SideInputs& side_inputs, CodeRuntime& code, Host& host,
                          const WindowStart& start);

/// The display path that the window would take, and why. Throws an Error if there can be no window.
std::string describe_display(Backend& backend);

}  // namespace filterdeck
