#include "ui/widgets/containers.hpp"

#include <GLFW/glfw3.h>

namespace filterdeck {
namespace {

void list_contents(const Contents& contents) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, scaled(20, 9));
    contents();
    ImGui::PopStyleVar();
    if (was_pressed(GLFW_KEY_ESCAPE)) ImGui::CloseCurrentPopup();
}

/// ImGui reads ## in a label as the start of its hidden part.
std::string shown_whole(std::string_view label) {
    std::string shown;
    for (const char letter : label) shown += letter == '#' && shown.ends_with('#') ? " #" : std::string{letter};
    return shown;
}

}  // namespace

void pane(const char* name, Box box, ImVec2 padding, ImU32 fill, const Contents& contents) {
    ImGui::SetNextWindowPos(box.min);
    ImGui::SetNextWindowSize(box.size());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, fill);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    contents();
    ImGui::End();
}

Box card_plate(const Contents& rows) {
    const Box first_row = next_box();
    // The plate's height is known last, but it is drawn first.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    rows();
    const bool has_rows = ImGui::GetItemRectMax().y > first_row.max.y;
    const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y + scaled(has_rows ? 10 : 6);
    const Box plate{first_row.min - scaled(10, 6), {first_row.max.x + scaled(10), bottom}};
    list.ChannelsSetCurrent(0);
    list.AddRectFilled(plate.min, plate.max, color::card, scaled(7));
    list.ChannelsMerge();
    return plate;
}

void menu(const char* name, bool open, const Contents& contents) {
    if (open) ImGui::OpenPopup(name);
    if (!ImGui::IsPopupOpen(name)) return;
    // To the side where there is room.
    const Box anchor = Box::of_last_item().grown(scaled(3));
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const bool leftward = anchor.min.x + scaled(260) > room.x;
    const bool upward = anchor.center().y > room.y * 0.65F;
    ImGui::SetNextWindowPos(
        {leftward ? anchor.max.x - scaled(3) : anchor.min.x + scaled(3), upward ? anchor.min.y : anchor.max.y},
        ImGuiCond_Always, ImVec2(leftward ? 1 : 0, upward ? 1 : 0));
    ImGui::SetNextWindowSizeConstraints({anchor.width() - scaled(6), 0},
                                        {room.x, (upward ? anchor.min.y : room.y - anchor.max.y) - scaled(8)});
    if (!ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) return;
    list_contents(contents);
    ImGui::EndPopup();
}

void submenu(const char* label, const Contents& contents, bool enabled) {
    const bool open = ImGui::BeginMenu(label, enabled);
    if (open) {
        list_contents(contents);
        ImGui::EndMenu();
    }
    landmark(label);
}

bool menu_item(std::string_view label, std::string_view shortcut, bool checked, bool enabled) {
    const bool chosen = ImGui::MenuItem((shown_whole(label) + (shortcut.empty() ? "" : "     ")).c_str(),
                                        shortcut.empty() ? nullptr : std::string(shortcut).c_str(), checked, enabled);
    landmark(label);
    return chosen;
}

void dialog(const char* title, bool& open, float width, const Contents& contents) {
    if (open && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    if (!ImGui::IsPopupOpen(title)) return;
    const ImVec2 room = ImGui::GetIO().DisplaySize - scaled(24, 24);
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({std::min(width, room.x), 0}, {std::min(width, room.x), room.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(20, 16));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(9));
    const bool shown = ImGui::BeginPopupModal(
        title, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(2);
    if (!shown) return;
    // The window behind takes a moment to dim.
    float& opened_at = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("opened at"));
    if (ImGui::IsWindowAppearing()) opened_at = static_cast<float>(ImGui::GetTime());
    if (ImGui::GetTime() - opened_at < 0.2) redraw_in(1.0 / 60);
    {
        const Scope scope(title);
        ImGui::AlignTextToFramePadding();
        heading(title);
        align_right(ImGui::GetFrameHeight());
        if (icon_button("close", Icon::close) || was_pressed(GLFW_KEY_ESCAPE)) open = false;
        ImGui::Spacing();
        contents();
    }
    if (!open) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool dialog_buttons(std::string_view action, bool enabled, bool& open, bool entered) {
    const float width = std::max(scaled(88), button_width(action));
    ImGui::Spacing();
    ImGui::Dummy({0, 0});
    align_right(2 * width + ImGui::GetStyle().ItemSpacing.x);
    if (button("Cancel", width)) open = false;
    ImGui::SameLine();
    const EnabledIf usable(enabled);
    const bool chosen = button(action, width, color::accent_fill) || (entered && enabled);
    if (chosen) open = false;
    return chosen;
}

}  // namespace filterdeck
