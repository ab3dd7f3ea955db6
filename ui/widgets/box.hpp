#pragma once

#include <imgui.h>

// The build defines IMGUI_DEFINE_MATH_OPERATORS; before ImGui 1.89.4 those operators are in this header.
#if IMGUI_VERSION_NUM < 18940
#include <imgui_internal.h>
#endif

namespace filterdeck {

/// A rectangle in the window.
struct Box {
    ImVec2 min{};
    ImVec2 max{};

    static Box at(ImVec2 corner, ImVec2 size) { return {corner, corner + size}; }
    static Box around(ImVec2 center, ImVec2 size) { return at(center - size / 2, size); }
    static Box of_last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

    ImVec2 size() const { return max - min; }
    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 center() const { return (min + max) / 2; }
    Box grown(float margin) const { return {min - ImVec2(margin, margin), max + ImVec2(margin, margin)}; }
    bool contains(ImVec2 point) const {
        return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
    }

    /// Each removes a strip from one side, and gives it.
    Box cut_top(float amount) { return {{min.x, (min.y += amount) - amount}, {max.x, min.y}}; }
    Box cut_bottom(float amount) { return {{min.x, max.y -= amount}, {max.x, max.y + amount}}; }
    Box cut_left(float amount) { return {{(min.x += amount) - amount, min.y}, {min.x, max.y}}; }
    Box cut_right(float amount) { return {{max.x -= amount, min.y}, {max.x + amount, max.y}}; }
};

}  // namespace filterdeck
