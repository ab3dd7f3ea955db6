#pragma once

#include <string>

namespace filterdeck {

/// A GLFW key with its modifiers. A letter or a digit is its upper-case character.
struct Shortcut {
    int key = 0;
    bool control = false;
    bool shift = false;
    bool operator==(const Shortcut&) const = default;
};

/// Such as "Ctrl+Shift+Z"; empty for no key.
std::string describe(Shortcut shortcut);

struct KeyPress {
    Shortcut shortcut{};
    bool repeated = false;
};

}  // namespace filterdeck
