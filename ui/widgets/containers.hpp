#pragma once

#include <functional>
#include <string_view>

#include "ui/widgets/controls.hpp"

namespace filterdeck {

using Contents = std::function<void()>;

/// A fixed part of the window.
void pane(const char* name, Box box, ImVec2 padding, ImU32 fill, const Contents& contents);

/// Rows on a rounded plate that reaches a little beyond them. Gives the plate.
Box card_plate(const Contents& rows);

/// A list under the last item, which shows from when `open` is true until the user chooses or clicks elsewhere.
void menu(const char* name, bool open, const Contents& contents);

/// A list that opens from the menu bar, or from a row of another.
void submenu(const char* label, const Contents& contents, bool enabled = true);

/// A row of a menu. True when chosen.
bool menu_item(std::string_view label, std::string_view shortcut = {}, bool checked = false, bool enabled = true);

/// A box in the middle of the window that has the user's whole attention while `open` is true.
void dialog(const char* title, bool& open, float width, const Contents& contents);

/// A dialog's last row: Cancel, and the button that does the thing. True, and the dialog closes, when that
/// one is clicked, or the user has `entered` a field in its place.
bool dialog_buttons(std::string_view action, bool enabled, bool& open, bool entered = false);

/// Ends the current window's lines early, for its lifetime.
class RightMargin {
public:
    explicit RightMargin(float width) {
        gui().right_margin = width;
        gui().margin_list = ImGui::GetWindowDrawList();
    }
    ~RightMargin() { gui().margin_list = nullptr; }
    RightMargin(const RightMargin&) = delete;
    RightMargin& operator=(const RightMargin&) = delete;
};

/// Greys out and deadens the controls within its lifetime.
class EnabledIf {
public:
    explicit EnabledIf(bool enabled) { ImGui::BeginDisabled(!enabled); }
    ~EnabledIf() { ImGui::EndDisabled(); }
    EnabledIf(const EnabledIf&) = delete;
    EnabledIf& operator=(const EnabledIf&) = delete;
};

}  // namespace filterdeck
