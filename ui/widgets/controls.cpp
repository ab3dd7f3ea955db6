#include "ui/widgets/controls.hpp"

#include <GLFW/glfw3.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace filterdeck {
namespace {

std::string hidden_label(std::string_view name) {
    return "##" + std::string(name);
}

void fill_box(Box box, ImU32 color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ImGui::GetColorU32(color), rounding);
}

void draw_knob(ImVec2 center, float radius) {
    ImGui::GetWindowDrawList()->AddCircleFilled(center, radius, ImGui::GetColorU32(color::text), 20);
}

void outline_if_active() {
    if (!ImGui::IsItemActive()) return;
    const Box box = Box::of_last_item();
    ImGui::GetWindowDrawList()->AddRect(box.min, box.max, color::accent_fill, ImGui::GetStyle().FrameRounding);
}

}  // namespace

bool touch_area(std::string_view name, Box box) {
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    if (cursor.x != box.min.x || cursor.y != box.min.y) ImGui::SetCursorScreenPos(box.min);
    const bool clicked =
        ImGui::InvisibleButton(hidden_label(name).c_str(), {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)});
    landmark(name);
    return clicked;
}

void draw_plate(Box box, ImU32 fill) {
    fill_box(box, fill, ImGui::GetStyle().FrameRounding);
    if (!ImGui::IsItemHovered()) return;
    fill_box(box, color::rgb(0xFFFFFF, ImGui::IsItemActive() ? 30 : 16), ImGui::GetStyle().FrameRounding);
}

Box next_box(float width) {
    return Box::at(ImGui::GetCursorScreenPos(), {width > 0 ? width : line_width() + width, ImGui::GetFrameHeight()});
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(line_width() - width, 0.0F));
}

float button_width(std::string_view label) {
    return std::ceil(text_size(label).x) + scaled(20);
}

bool button(std::string_view label, float width, ImU32 fill) {
    const Box box = next_box(width);
    const bool clicked = touch_area(label, box);
    draw_plate(box, fill);
    draw_text(box, {0.5F, 0.5F}, label);
    return clicked;
}

bool button(std::string_view label) {
    return button(label, button_width(label));
}

bool icon_button(std::string_view name, Icon icon, bool lit) {
    const Box box = next_box(ImGui::GetFrameHeight());
    const bool clicked = touch_area(name, box);
    draw_plate(box, lit ? color::faded(color::accent, 44) : 0);
    draw_icon(icon, box.center(), lit ? color::accent : ImGui::IsItemHovered() ? color::text : color::muted);
    return clicked;
}

bool drop_down(std::string_view name, std::string_view label, float width, ImU32 fill) {
    Box box = next_box(width);
    const bool clicked = touch_area(name, box);
    draw_plate(box, fill);
    draw_icon(Icon::expanded, box.cut_right(scaled(22)).center() - scaled(1, 0), color::muted);
    box.cut_left(ImGui::GetStyle().FramePadding.x);
    draw_text(box, {0, 0.5F}, fitted(label, box.width() + scaled(2)));
    return clicked;
}

bool toggle(std::string_view name, bool& on) {
    const Box box = next_box(scaled(28));
    const bool clicked = touch_area(name, box);
    if (clicked) on = !on;
    const Box pill = Box::around(box.center(), scaled(28, 16));
    fill_box(pill, on ? color::accent_fill : color::control_hovered, pill.height() / 2);
    draw_knob(pill.center() + scaled(on ? 6 : -6, 0), scaled(6));
    return clicked;
}

bool segments(std::span<const std::string_view> labels, int& chosen) {
    float width = 0;
    for (const std::string_view label : labels) width += button_width(label);
    fill_box(next_box(width), color::field, ImGui::GetStyle().FrameRounding);
    const int before = chosen;
    for (int index = 0; index < std::ssize(labels); ++index) {
        if (index > 0) ImGui::SameLine(0, 0);
        const Box box = next_box(button_width(labels[index]));
        if (touch_area(labels[index], box)) chosen = index;
        draw_plate(box.grown(-scaled(2)), index == before ? color::control : 0);
        draw_text(box, {0.5F, 0.5F}, labels[index], index == before ? color::text : color::muted);
    }
    return chosen != before;
}

bool slider(std::string_view name, float& share, float width, float origin) {
    const Box box = next_box(width);
    touch_area(name, box);
    const Box track = Box::around(box.center(), {box.width() - scaled(14), scaled(4)});
    const float before = share;
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        share = std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 1.0F);
    }
    const auto x_of = [&](float part) { return track.min.x + std::clamp(part, 0.0F, 1.0F) * track.width(); };
    fill_box(track, color::control_hovered, scaled(2));
    fill_box({{x_of(std::min(origin, share)), track.min.y}, {x_of(std::max(origin, share)), track.max.y}},
             color::accent, scaled(2));
    draw_knob({x_of(share), box.center().y}, scaled(ImGui::IsItemHovered() || ImGui::IsItemActive() ? 7 : 6));
    return share != before;
}

std::optional<std::string> text_field(std::string_view name, const std::string& shown, float width,
                                      const std::string& hint) {
    const std::string label = hidden_label(name);
    const ImGuiID id = ImGui::GetID(label.c_str());
    auto& drafts = gui().drafts;
    std::string typed = drafts.contains(id) ? drafts[id] : shown;
    ImGui::SetNextItemWidth(next_box(width).width());
    if (ImGui::InputTextWithHint(label.c_str(), hint.c_str(), &typed, ImGuiInputTextFlags_AutoSelectAll)) {
        drafts[id] = typed;
    }
    landmark(name);
    outline_if_active();
    // Escape puts the old text back, which is no entry.
    if (ImGui::IsItemActive() || drafts.erase(id) == 0 || typed == shown) return std::nullopt;
    return typed;
}

bool live_text_field(std::string_view name, std::string& typed, float width, const char* hint) {
    ImGui::SetNextItemWidth(next_box(width).width());
    ImGui::InputTextWithHint(hidden_label(name).c_str(), hint, &typed, ImGuiInputTextFlags_AutoSelectAll);
    landmark(name);
    outline_if_active();

    return ImGui::IsItemDeactivated() && was_pressed(GLFW_KEY_ENTER);
}

void focus_next_field() {
    ImGui::SetKeyboardFocusHere();
    gui().keys_wait_frames = 2;
}

bool form_label(std::string_view label, std::string_view help, std::string_view aside) {
    const Box box = next_box(scaled(82));
    ImGui::Dummy(box.size());
    landmark(std::string(label) + " label");
    draw_text(box, {0, 0.5F}, fitted(label, box.width()), color::muted);
    const bool clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    tooltip(help, aside);
    ImGui::SameLine();
    return clicked;
}

}  // namespace filterdeck
