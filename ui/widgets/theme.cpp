#include "ui/widgets/theme.hpp"

#include <utility>

namespace filterdeck {
namespace {

constexpr std::pair<ImGuiCol, ImU32> palette[] = {
    {ImGuiCol_Text, color::text},
    {ImGuiCol_TextDisabled, color::muted},
    {ImGuiCol_WindowBg, color::panel},
    {ImGuiCol_MenuBarBg, color::panel},
    {ImGuiCol_ChildBg, 0},
    {ImGuiCol_PopupBg, color::popup},
    {ImGuiCol_Border, color::control_hovered},
    {ImGuiCol_Separator, color::control},
    {ImGuiCol_FrameBg, color::field},
    {ImGuiCol_FrameBgHovered, color::rgb(0x1B1E24)},
    {ImGuiCol_FrameBgActive, color::rgb(0x1B1E24)},
    {ImGuiCol_Button, color::control},
    {ImGuiCol_ButtonHovered, color::control_hovered},
    {ImGuiCol_ButtonActive, color::rgb(0x4A5160)},
    {ImGuiCol_Header, color::faded(color::accent, 48)},
    {ImGuiCol_HeaderHovered, color::faded(color::accent, 64)},
    {ImGuiCol_HeaderActive, color::faded(color::accent, 90)},
    {ImGuiCol_CheckMark, color::accent},
    {ImGuiCol_TextSelectedBg, color::faded(color::accent, 100)},
    {ImGuiCol_ScrollbarBg, 0},
    {ImGuiCol_ScrollbarGrab, color::control_hovered},
    {ImGuiCol_ScrollbarGrabHovered, color::rgb(0x555D6D)},
    {ImGuiCol_ScrollbarGrabActive, color::muted},
    {ImGuiCol_ModalWindowDimBg, color::rgb(0x000000, 140)},
};

}  // namespace

ImU32 color::mix(ImU32 from, ImU32 to, float share) {
    const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
    const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
    return ImGui::ColorConvertFloat4ToU32({std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share),
                                           std::lerp(a.z, b.z, share), std::lerp(a.w, b.w, share)});
}

void apply_theme(float scale) {
    ImGuiStyle style;
    for (const auto& [slot, value] : palette) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(value);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {0, 3};
    style.ScrollbarSize = 10;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.ScrollbarRounding = 5;
    style.PopupRounding = 7;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;
}

}  // namespace filterdeck
