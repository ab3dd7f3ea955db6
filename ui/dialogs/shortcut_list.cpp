#include <GLFW/glfw3.h>

#include "ui/commands/commands.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/grid/grid_panels.hpp"
#include "ui/live/live_panels.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

void row(std::string_view label, std::string_view keys) {
    const UseFont font(gui().small_font);
    const Box box = Box::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x - scaled(24), scaled(19)});
    ImGui::Dummy(box.size());
    draw_text(box, {0, 0.5F}, label.substr(0, label.find("…")));
    draw_text(box, {1, 0.5F}, keys, color::accent);
}

void rows(Commands commands) {
    for (const Command* command : commands) {
        if (command != nullptr && command->shortcut.key != 0) row(command->label, describe(command->shortcut));
    }
}

void section(std::string_view title) {
    ImGui::Dummy(scaled(0, 10));
    heading(title);
    ImGui::Dummy(scaled(0, 4));
}

}  // namespace

void shortcut_list(bool& open) {
    dialog("Keys and mouse", open, scaled(860), [&] {
        if (was_pressed(GLFW_KEY_F1) && !ImGui::IsWindowAppearing()) open = false;
        if (!ImGui::BeginTable("columns", 3, ImGuiTableFlags_SizingStretchSame)) return;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
        ImGui::TableNextColumn();
        section("Files");
        for (const Commands commands : {command::opening, command::preset_files, command::leaving}) rows(commands);
        row("Switch preset", "1 to 9");
        section("Chain");
        rows(command::chain_edits);
        rows(command::filter_edits);

        ImGui::TableNextColumn();
        section("View");
        row("See the original", "Hold " + describe(command::hold_for_original));
        rows(command::viewing);
        rows(command::zooming);
        section("On the picture");
        row("Zoom", "Wheel");
        row("Pan", "Drag");
        row("Fit or actual pixels", "Double-click");
        section("Capture");
        rows(command::capturing);

        ImGui::TableNextColumn();
        section("Playback");
        rows(command::playback);
        section("Several sources");
        rows(command::sources);
        section("In the kernel");
        row("Type a weight", "Click");
        row("Type the next one", "Tab");
        row("Change a weight", "Drag");
        row("Clear a weight", "Right-click");
        ImGui::PopStyleVar();
        ImGui::EndTable();
    });
}

}  // namespace filterdeck
