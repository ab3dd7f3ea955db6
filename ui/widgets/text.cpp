#include "ui/widgets/text.hpp"

#include <algorithm>
#include <cctype>

namespace filterdeck {
namespace {

constexpr double tooltip_delay_seconds = 0.5;

Box aligned(Box box, ImVec2 align, ImVec2 size) {
    const ImVec2 corner = box.min + (box.size() - size) * align;
    return Box::at({std::floor(corner.x), std::floor(corner.y)}, size);
}

void add_badge(ImDrawList& list, Box box, ImVec2 align, std::string_view words, ImU32 color) {
    const UseFont font(gui().small_font);
    const ImVec2 padding = scaled(8, 4);
    const Box plate = aligned(box, align, text_size(words) + padding * 2);
    list.AddRectFilled(plate.min, plate.max, color::overlay, scaled(5));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), plate.min + padding, color, words.data(),
                 words.data() + words.size());
}

bool has_rested() {
    Gui& state = gui();
    const ImVec2 corner = ImGui::GetItemRectMin();
    const bool same = corner.x == state.hovered_corner.x && corner.y == state.hovered_corner.y &&
                      ImGui::GetFrameCount() - state.hovered_frame <= 1;
    if (!same) state.hovered_since = ImGui::GetTime();
    state.hovered_corner = corner;
    state.hovered_frame = ImGui::GetFrameCount();
    const double remaining = state.hovered_since + tooltip_delay_seconds - ImGui::GetTime();
    if (remaining > 0) redraw_in(remaining);
    return remaining <= 0;
}

}  // namespace

void text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + line_width());
    text(words, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    const UseFont font(gui().strong_font);
    text(words);
}

ImVec2 text_size(std::string_view words) {
    return words.empty() ? ImVec2(0, ImGui::GetFontSize())
                         : ImGui::CalcTextSize(words.data(), words.data() + words.size());
}

std::string fitted(std::string_view words, float width) {
    if (text_size(words).x <= width) return std::string(words);
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - text_size("…").x, 1.0F), 0, words.data(),
                                    words.data() + words.size(), &end);
    return std::string(words.data(), end) + "…";
}

void draw_text(Box box, ImVec2 align, std::string_view words, ImU32 color) {
    if (words.empty()) return;
    ImGui::GetWindowDrawList()->AddText(aligned(box, align, text_size(words)).min, ImGui::GetColorU32(color),
                                        words.data(), words.data() + words.size());
}

void draw_badge(Box box, ImVec2 align, std::string_view words, ImU32 color) {
    add_badge(*ImGui::GetWindowDrawList(), box, align, words, color);
}

void floating_badge(ImVec2 point, std::string_view words) {
    add_badge(*ImGui::GetForegroundDrawList(), {point, point}, {0.5F, 1}, words, color::text);
}

void tooltip(std::string_view words, std::string_view aside) {
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
    if (!has_rested()) return;
    // A new window is measured in its first frame, and shows in its second.
    if (ImGui::GetTime() - gui().hovered_since < tooltip_delay_seconds + ImGui::GetIO().DeltaTime) redraw_in(0);
    const UseFont font(gui().small_font);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(9, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(5));
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(scaled(320));
    text(words);
    if (!aside.empty()) text(aside, color::muted);
    ImGui::PopTextWrapPos();
    gui().landmarks.note("tooltip", words);
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

std::string title_of(std::string_view name) {
    std::string title(name);
    std::replace(title.begin(), title.end(), '-', ' ');
    if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
    return title;
}

}  // namespace filterdeck
