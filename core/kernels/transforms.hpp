#pragma once

#include "core/geometry.hpp"
#include "core/kernel.hpp"

namespace filterdeck {

Kernel transposed(const Kernel& kernel);

/// A quarter turn anticlockwise.
Kernel rotated(const Kernel& kernel);

/// Swaps left and right.
Kernel flipped_horizontally(const Kernel& kernel);
Kernel flipped_vertically(const Kernel& kernel);

/// Cut or padded with zeros around the anchor; each side is kept within 1 and the limit.
Kernel resized(const Kernel& kernel, Size size);

/// The kernel's gain for each wave, `side` by `side`, row by row. Entry (x, y) is for (x - side / 2) / side cycles a
/// pixel across and (y - side / 2) / side down, so a flat picture is in the middle.
std::vector<float> frequency_response(const Kernel& kernel, int side);

}  // namespace filterdeck
