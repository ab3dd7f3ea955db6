#pragma once

#include <vector>

#include "core/ops.hpp"

namespace filterdeck {

/// Rectangles that do not overlap and that hold every pixel that `stencil` covers in a picture of `size`, with few
/// others. The largest come first, so that the jobs of one launch are alike.
std::vector<Rect> areas_of(const Stencil& stencil, Size size);

}  // namespace filterdeck
