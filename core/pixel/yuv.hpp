#pragma once

#include "core/frame.hpp"
#include "core/pixel/color.hpp"

namespace filterdeck {

/// From a format's stored samples (as r, g, b) to RGB on the 0 to 255 scale. The identity for RGB formats.
ColorMatrix decoding_matrix(PixelFormat format, ColorTags tags);

/// The inverse of decoding_matrix.
ColorMatrix encoding_matrix(PixelFormat format, ColorTags tags);

}  // namespace filterdeck
