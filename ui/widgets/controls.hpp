#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ui/widgets/icons.hpp"
#include "ui/widgets/text.hpp"

// A control's `name` is its identity in ImGui and among the landmarks. A width of 0 or less is the rest of the
// line, less that much.
namespace filterdeck {

/// An item that draws nothing. True when clicked.
bool touch_area(std::string_view name, Box box);

/// The last item's plate, lighter under the mouse.
void draw_plate(Box box, ImU32 fill);

/// The room for an item at the cursor, as high as a button.
Box next_box(float width = 0);

/// Puts the next item on the same line, `width` from its right end.
void align_right(float width);

float button_width(std::string_view label);
bool button(std::string_view label, float width, ImU32 fill = color::control);
bool button(std::string_view label);
bool icon_button(std::string_view name, Icon icon, bool lit = false);

/// A button that looks like a field, for opening a list.
bool drop_down(std::string_view name, std::string_view label, float width = 0, ImU32 fill = color::field);

/// Each is true when the user changed the value.
bool toggle(std::string_view name, bool& on);
bool segments(std::span<const std::string_view> labels, int& chosen);

/// The track is filled from `origin` to `share`, which both run from 0 to 1.
bool slider(std::string_view name, float& share, float width = 0, float origin = 0);

/// Gives what the user typed, once they press Enter or leave the field.
std::optional<std::string> text_field(std::string_view name, const std::string& shown, float width = 0,
                                      const std::string& hint = {});

/// A field whose text changes with each key. True when Enter is pressed.
bool live_text_field(std::string_view name, std::string& typed, float width = 0, const char* hint = "");

/// Makes the next field the one that takes what is typed.
void focus_next_field();

/// Starts a row of a form, and leaves the cursor where its control goes. True when right-clicked.
bool form_label(std::string_view label, std::string_view help = {}, std::string_view aside = {});

}  // namespace filterdeck
