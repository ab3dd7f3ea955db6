#pragma once

#include <optional>

#include "ui/platform/gl_window.hpp"
#include "ui/platform/shortcut.hpp"

namespace filterdeck {

/// Hands ImGui one key change a frame, since it looks only at which keys are down, and would miss a quick press.
class Keyboard {
public:
    explicit Keyboard(GlWindow& window) : window_(window) { window.take_keyboard(); }

    /// Call before an ImGui frame. Gives what is pressed in that frame.
    std::optional<KeyPress> feed();

    /// Of all keys but the modifiers.
    long presses() const { return presses_; }

    /// Whether `key` was the last one pressed, and is still down.
    bool holds(int key) const { return held_ == key; }

private:
    GlWindow& window_;
    long presses_ = 0;
    int held_ = 0;
};

}  // namespace filterdeck
