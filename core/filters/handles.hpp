#pragma once

#include <vector>

#include "core/filter.hpp"
#include "core/geometry.hpp"

// The geometry of the filters that are dragged on the picture. `size` is that of the picture that enters the filter.
namespace filterdeck {

/// What a `crop` keeps; empty if it misses the picture.
Rect crop_area(const Filter& crop, Size size);

/// Where a `warp` puts the picture's corners, in the form of its `corners`. Throws a UsageError if it cannot apply.
std::vector<double> warp_corners(const Filter& warp, Size size);

/// Makes `corners` all that moves the picture.
void set_warp_corners(Filter& warp, std::vector<double> corners);

}  // namespace filterdeck
