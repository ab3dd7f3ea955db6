#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "ui/platform/shortcut.hpp"
#include "ui/widgets/box.hpp"
#include "ui/widgets/landmarks.hpp"

namespace filterdeck {

/// What the widgets share beside ImGui's own context.
struct Gui {
    float scale = 1;        ///< The window's units for each pixel of an ordinary screen.
    float pixel_ratio = 1;  ///< Framebuffer pixels for each of the window's units.
    ImFont* strong_font = nullptr;
    ImFont* small_font = nullptr;
    ImFont* code_font = nullptr;
    std::optional<double> redraw_in;        ///< Seconds until something in this frame changes by itself.
    std::map<ImGuiID, std::string> drafts;  ///< Text that has been typed but not yet entered.
    ImVec2 hovered_corner;                  ///< Of the item that has waited for its tooltip since `hovered_since`.
    double hovered_since = 0;
    int hovered_frame = 0;
    std::optional<KeyPress> key;  ///< What was pressed in this frame.
    int keys_wait_frames = 0;     ///< Typing waits while a field is taking the focus.
    float right_margin = 0;       ///< What a line leaves free in `margin_list`'s window.
    const ImDrawList* margin_list = nullptr;
    Landmarks landmarks;
};

inline Gui& gui() {
    return *static_cast<Gui*>(ImGui::GetIO().UserData);
}

/// A length on an ordinary screen, in whole units of this one.
inline float scaled(float length) {
    return std::round(length * gui().scale);
}

inline ImVec2 scaled(float x, float y) {
    return {scaled(x), scaled(y)};
}

/// What is left of the current line.
inline float line_width() {
    return ImGui::GetContentRegionAvail().x -
           (ImGui::GetWindowDrawList() == gui().margin_list ? gui().right_margin : 0);
}

inline bool was_pressed(int key) {
    return gui().key && gui().key->shortcut == Shortcut{key};
}

inline void redraw_in(double seconds) {
    std::optional<double>& soonest = gui().redraw_in;
    if (!soonest || seconds < *soonest) soonest = seconds;
}

}  // namespace filterdeck
