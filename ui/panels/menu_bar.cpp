#include <GLFW/glfw3.h>

#include "ui/commands/commands.hpp"
#include "ui/grid/grid.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/live/live_panels.hpp"
#include "ui/model/chosen_region.hpp"
#include "ui/model/files.hpp"
#include "ui/panels/panels.hpp"
#include "ui/session.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

constexpr int preset_keys = 9;
constexpr const Command* help_rows[] = {&command::list_shortcuts};

void apply_preset(Session& session, int index) {
    session.defer([&session, preset = session.presets[index]] {
        session.document.replace(preset.load());
        session.notices.post(Tone::done, "Preset: " + title_of(preset.name));
    });
}

void recent_items(Session& session) {
    for (int index = 0; const std::string& input : session.settings.recent_inputs) {
        const Scope scope("recent", index++);
        if (menu_item(fitted(short_name(input), scaled(360))))
            session.defer([&session, input] { session.open(input); });
        tooltip(input);
    }
}

void preset_items(Session& session) {
    command_items(session, command::preset_files);
    for (int index = 0; index < std::ssize(session.presets); ++index) {
        const PresetEntry& preset = session.presets[index];
        if (index == 0 || (preset.built_in && !session.presets[index - 1].built_in)) ImGui::Separator();
        const Scope scope("preset", index);
        if (menu_item(title_of(preset.name), index < preset_keys ? std::to_string(index + 1) : ""))
            apply_preset(session, index);
        tooltip(preset.summary);
    }
}

}  // namespace

void menu_bar(Session& session) {
    const Scope scope("menu");
    submenu("File", [&] {
        command_items(session, command::opening);
        submenu(
            "Open recent", [&] { recent_items(session); }, !session.settings.recent_inputs.empty());
        command_items(session, command::leaving);
    });
    submenu("Source", [&] {
        camera_items(session);
        ImGui::Separator();
        command_items(session, command::opening);
        ImGui::Separator();
        command_items(session, command::sources);
    });
    submenu("Edit", [&] {
        command_items(session, command::chain_edits);
        ImGui::Separator();
        command_items(session, command::filter_edits);
    });
    submenu("Presets", [&] { preset_items(session); });
    submenu("View", [&] {
        command_items(session, command::viewing);
        ImGui::Separator();
        command_items(session, command::zooming);
    });
    submenu("Playback", [&] { command_items(session, command::playback); });
    submenu("Capture", [&] { command_items(session, command::capturing); });
    submenu("Help", [&] { command_items(session, help_rows); });
}

void obey_keys(Session& session) {
    if ((was_pressed(GLFW_KEY_DELETE) || was_pressed(GLFW_KEY_BACKSPACE)) && remove_chosen_region(session)) return;
    for (const Commands commands : {command::opening, command::leaving, command::preset_files, command::chain_edits,
                                    command::filter_edits, command::viewing, command::zooming, command::playback,
                                    command::capturing, command::sources, Commands(help_rows)}) {
        command_keys(session, commands);
    }
    for (int index = 0; index < std::min<int>(preset_keys, std::ssize(session.presets)); ++index) {
        if (was_pressed('1' + index)) apply_preset(session, index);
    }
    if (!was_pressed(GLFW_KEY_ESCAPE)) return;
    if (session.window.full_screen()) {
        session.defer([&] { session.window.toggle_full_screen(); });
    } else if (session.view.tool != Tool::none) {
        session.view.tool = Tool::none;
        session.view.regions.armed = RegionTool::Armed::no;
    } else if (session.grid.several()) {
        session.grid.show_all(session.view);
    }
}

}  // namespace filterdeck
