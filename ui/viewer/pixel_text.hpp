#pragma once

#include "core/playback/probe.hpp"
#include "ui/widgets/text.hpp"

namespace filterdeck {

inline ImU32 color_of(PixelBytes pixel) {
    return IM_COL32(pixel[0], pixel[1], pixel[2], 255);
}

/// A pixel's first `channels` values, one under another in the middle of `box`, to be read on the pixel's colour.
inline void draw_channel_values(Box box, PixelBytes pixel, int channels = 3) {
    const bool light = (2 * pixel[0] + 7 * pixel[1] + pixel[2]) * pixel[3] > 1350 * 255;
    const float line = ImGui::GetFontSize() - scaled(1);
    box = Box::around(box.center(), {box.width(), line * channels});
    for (int channel = 0; channel < channels; ++channel) {
        draw_text(box.cut_top(line), {0.5F, 0.5F}, std::to_string(pixel[channel]),
                  light ? color::backdrop : IM_COL32_WHITE);
    }
}

}  // namespace filterdeck
