#pragma once

#include <cstdint>

#include "ui/widgets/box.hpp"

namespace filterdeck {

enum class Icon : std::uint8_t {
    play,
    pause,
    step_back,
    step_forward,
    loop,
    mark_in,
    mark_out,
    sound,
    muted,
    plus,
    close,
    more,
    collapsed,
    expanded,
    undo,
    redo,
    pin,
    probe,
    histogram,
    full_screen,
    folder,
    handles,
    brush,
    text,
    solo,
    snapshot,
    microphone,
    mirror,
    rectangle,
    ellipse,
    clear_zone,
    key,
    key_set,
    pipette,
};

/// Draws an icon as large as a line of text into the current window.
void draw_icon(Icon icon, ImVec2 center, ImU32 color);

}  // namespace filterdeck
