#pragma once

#include <cstdint>

#include "core/geometry.hpp"

namespace filterdeck {

/// How sources deliver frames and sinks take them. Samples wider than a byte are little-endian.
enum class PixelFormat : std::uint8_t {
    nv12,
    yuv420p,
    yuv422p,
    yuv444p,
    yuva420p,
    yuyv,
    p010,
    yuv420p10,
    yuv422p10,
    yuv444p10,
    gray,
    rgb,
    bgr,
    rgbx,  ///< The fourth byte is ignored when read and 255 when written.
    rgba,
    bgra,
};

/// Where the samples of one component lie.
struct Component {
    int plane = 0;
    int offset = 0;  ///< Bytes before a row's first sample.
    int step = 1;    ///< Bytes from one sample to the next.
};

struct FormatInfo {
    bool yuv = true;
    bool has_alpha = false;
    int chroma_shift_x = 0;  ///< log2 of the subsampling.
    int chroma_shift_y = 0;
    int bits = 8;
    int sample_shift = 0;  ///< Unused low bits of a 16-bit sample.
    int planes = 1;
    Component components[4] = {};  ///< Y, U, V or R, G, B; then alpha.
};

const FormatInfo& describe(PixelFormat format);

/// A plane's bytes per row (as the width) and rows, for a picture of `size`.
Size plane_extent(PixelFormat format, int plane, Size size);

}  // namespace filterdeck
