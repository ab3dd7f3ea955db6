#include "ui/commands/command.hpp"

#include "ui/session.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

bool is_enabled(const Command& command, const Session& session) {
    return command.enabled == nullptr || command.enabled(session);
}

bool is_checked(const Command& command, const Session& session) {
    return command.checked != nullptr && command.checked(session);
}

void invoke(const Command& command, Session& session) {
    session.defer([&] {
        if (is_enabled(command, session)) command.run(session);
    });
}

}  // namespace

void command_items(Session& session, Commands commands) {
    for (const Command* command : commands) {
        if (command == nullptr) {
            ImGui::Separator();
        } else if (menu_item(command->label, describe(command->shortcut), is_checked(*command, session),
                             is_enabled(*command, session))) {
            invoke(*command, session);
        }
    }
}

void command_button(Session& session, const Command& command, Icon icon) {
    const EnabledIf usable(is_enabled(command, session));
    if (icon_button(command.label, icon, is_checked(command, session))) invoke(command, session);
    command_tooltip(command);
}

void command_keys(Session& session, Commands commands) {
    const std::optional<KeyPress>& key = gui().key;
    if (!key) return;
    for (const Command* command : commands) {
        if (command == nullptr || (key->repeated && !command->repeats)) continue;
        if (key->shortcut == command->shortcut || key->shortcut == command->other_shortcut) invoke(*command, session);
    }
}

void command_tooltip(const Command& command) {
    tooltip(command.label, describe(command.shortcut));
}

}  // namespace filterdeck
