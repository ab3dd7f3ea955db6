#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/geometry.hpp"

namespace filterdeck {

/// The bytes of one pixel. The pipeline uses the last two; ops take all four.
enum class Layout : std::uint8_t {
    gray,  ///< One byte. Reads as (v, v, v, 255) and stores the first channel.
    rgb,   ///< Three bytes.
    rgbx,  ///< Opaque RGBA: the fourth byte is 255, so alpha's arithmetic is skipped.
    rgba,  ///< Straight alpha.
};

FILTERDECK_HOST_DEVICE constexpr int bytes_per_pixel(Layout layout) {
    return layout == Layout::gray ? 1 : layout == Layout::rgb ? 3 : 4;
}

/// Pitched 8-bit pixels in a back end's memory. Four-byte pixels lie at multiples of 4; nothing else need be aligned.
struct ImageView {
    std::uint8_t* data = nullptr;
    int pitch = 0;  ///< Bytes from one row to the next.
    int width = 0;
    int height = 0;
    Layout layout = Layout::rgbx;

    FILTERDECK_HOST_DEVICE Size size() const { return {width, height}; }
    FILTERDECK_HOST_DEVICE int row_bytes() const { return width * bytes_per_pixel(layout); }
    FILTERDECK_HOST_DEVICE std::uint8_t* row(int y) const { return data + static_cast<std::ptrdiff_t>(y) * pitch; }
    ImageView part(Rect area) const {
        return {row(area.y) + area.x * bytes_per_pixel(layout), pitch, area.width, area.height, layout};
    }
};

/// A view that keeps its memory alive.
struct Image {
    ImageView view;
    std::shared_ptr<void> owner;

    explicit operator bool() const { return view.data != nullptr; }
};

}  // namespace filterdeck
