#pragma once

#include "ui/widgets/gui.hpp"

namespace filterdeck {

namespace color {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
    return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, alpha);
}

constexpr ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

inline constexpr ImU32 backdrop = rgb(0x0D0E11);  ///< Behind the picture.
inline constexpr ImU32 panel = rgb(0x191B20);
inline constexpr ImU32 card = rgb(0x22252C);
inline constexpr ImU32 popup = rgb(0x262A32);
inline constexpr ImU32 field = rgb(0x111317);
inline constexpr ImU32 control = rgb(0x323741);
inline constexpr ImU32 control_hovered = rgb(0x3E4450);

inline constexpr ImU32 overlay = rgb(0x16181D);  ///< Under text that lies on the picture.
inline constexpr ImU32 text = rgb(0xE4E7EC);
inline constexpr ImU32 muted = rgb(0x98A1B0);
inline constexpr ImU32 accent = rgb(0x62A8FF);
inline constexpr ImU32 accent_fill = rgb(0x2F6FC4);
inline constexpr ImU32 warning = rgb(0xF0B357);
inline constexpr ImU32 error = rgb(0xF47D75);
inline constexpr ImU32 recording = rgb(0xB93A34);
inline constexpr ImU32 success = rgb(0x69CC93);
inline constexpr ImU32 channels[3] = {rgb(0xF26D6D), rgb(0x6BD68A), rgb(0x6BA4FF)};

ImU32 mix(ImU32 from, ImU32 to, float share);

}  // namespace color

void apply_theme(float scale);

}  // namespace filterdeck
