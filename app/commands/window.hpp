#pragma once

#include <string>
#include <vector>

#include "app/commands/options.hpp"
#include "core/filter.hpp"

namespace filterdeck {

struct WindowOptions {
    CommonOptions common{};
    std::vector<std::string> inputs{};  ///< At least one.
    std::string fallback{};             ///< For a default input that cannot be opened.
    Chain chain{};
    std::string virtual_camera{};  ///< The device to send to; empty for none.
    bool microphone = false;
    bool mute = false;
    bool paused = false;
    bool full_screen = false;
    bool no_vsync = false;
    std::string landmarks{};  ///< A file that tells scripts where the controls are; empty for none.
};

/// Shows the window until it is closed, and gives the exit status. Throws an Error if it cannot start.
int run_window(const WindowOptions& options);

/// For `doctor`: the display path that the window would take with `backend`, and why, in one line.
std::string probe_display(Backend& backend);

}  // namespace filterdeck
