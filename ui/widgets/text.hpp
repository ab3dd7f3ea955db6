#pragma once

#include <string>
#include <string_view>

#include "ui/widgets/theme.hpp"

// Text is always shown as it is, never read as a format or as an ImGui label.
namespace filterdeck {

void text(std::string_view words, ImU32 color = color::text);
void wrapped_text(std::string_view words, ImU32 color = color::muted);
void heading(std::string_view words);
ImVec2 text_size(std::string_view words);

/// Shortened with an ellipsis until it fits.
std::string fitted(std::string_view words, float width);

/// Draws without taking up room. `align` is 0 for the left or top of `box`, and 1 for its right or bottom.
void draw_text(Box box, ImVec2 align, std::string_view words, ImU32 color = color::text);

/// The same on a dark plate, to be read over a picture.
void draw_badge(Box box, ImVec2 align, std::string_view words, ImU32 color = color::text);

/// A badge that stands on `point`, above every pane.
void floating_badge(ImVec2 point, std::string_view words);

/// Explains the last item once the mouse has rested on it.
void tooltip(std::string_view words, std::string_view aside = {});

/// A name from a declaration, for a heading: "box-blur" gives "Box blur".
std::string title_of(std::string_view name);

/// Sets the font for its lifetime.
class UseFont {
public:
    explicit UseFont(ImFont* font) { ImGui::PushFont(font); }
    ~UseFont() { ImGui::PopFont(); }
    UseFont(const UseFont&) = delete;
    UseFont& operator=(const UseFont&) = delete;
};

}  // namespace filterdeck
