#pragma once

#include "app/commands/window.hpp"
#include "ui/show_window.hpp"

// A fatal CUDA error spoils the whole process, so the window comes back as a new one.
namespace filterdeck {

/// Replaces this program with a window on the same inputs and the last chain. Throws an Error if it cannot.
[[noreturn]] void restart_window(const WindowOptions& options, const Restart& restart);

/// What the process before this one left to say, if there was one. Call it before any thread starts.
std::string take_restart_notice();

}  // namespace filterdeck
