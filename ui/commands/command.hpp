#pragma once

#include <span>

#include "ui/platform/shortcut.hpp"
#include "ui/widgets/icons.hpp"

namespace filterdeck {

struct Session;

/// Something that the user can do. Its menu row, its key, its button and its line under F1 all come from this.
struct Command {
    const char* label = "";
    Shortcut shortcut{};
    void (*run)(Session&) = nullptr;
    bool (*enabled)(const Session&) = nullptr;  ///< Null for always.
    bool (*checked)(const Session&) = nullptr;
    bool repeats = false;  ///< While its key is held.
    Shortcut other_shortcut{};
};

/// Rows of a menu; a null one is a dividing line.
using Commands = std::span<const Command* const>;

/// Each runs its command once the panels are drawn.
void command_items(Session& session, Commands commands);
void command_button(Session& session, const Command& command, Icon icon);
void command_keys(Session& session, Commands commands);

/// Says what the last item does, and its key.
void command_tooltip(const Command& command);

}  // namespace filterdeck
