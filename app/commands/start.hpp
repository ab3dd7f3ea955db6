#pragma once

#include "app/commands/window.hpp"

namespace filterdeck {

bool has_display();

/// The command without a name: the window, on the default input if none is given. Without a display it renders a
/// demonstration, or names the `render` command for the inputs.
int start(WindowOptions options);

}  // namespace filterdeck
