#pragma once

#include "core/backend.hpp"
#include "ui/host.hpp"

namespace filterdeck {

/// How the window starts.
struct WindowStart {
    std::string input{};
    std::string fallback{};  ///< Plays, with a notice, if `input` cannot be opened; empty for none.
    ModeWish camera_mode{};
    std::string virtual_camera{};  ///< The device to send to from the start; empty for none.
    bool microphone = false;
    std::optional<Chain> chain{};  ///< Unset for the one that the last run ended with.
    std::string notice{};
    bool paused = false;
    bool full_screen = false;
    bool vsync = true;
    std::string landmarks{};  ///< The file for Landmarks; empty for none.

    /// Closes after showing this many frames, or at the source's end. Such a run is a script's: it neither reads nor
    /// writes settings, and an error ends it.
    std::optional<long> frames{};
};

struct WindowFigures {
    std::string decoder{};
    std::string display{};
    long frames = 0;  ///< That reached the screen.
    long dropped = 0;
    double fps = 0;
    double median_delay_milliseconds = 0;
    double p99_delay_milliseconds = 0;
    long redraws = 0;
};

/// Returns when the window is closed, or on SIGINT or SIGTERM. Throws an Error if it or its input cannot be opened.
WindowFigures show_window(Backend& backend, SideInputs& side_inputs, Host& host, const WindowStart& start);

/// The display path that the window would take, and why. Throws an Error if there can be no window.
std::string describe_display(Backend& backend);

}  // namespace filterdeck
