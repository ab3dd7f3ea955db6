#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace filterdeck::filters {

/// A projective map of pixel indices: a 3x3 matrix, row by row.
using Homography = std::array<double, 9>;

/// `first`, then `second`.
Homography product(const Homography& second, const Homography& first);

/// Nothing if the map flattens the plane.
std::optional<Homography> inverse(const Homography& map);

/// Takes the outer corners of a picture, clockwise from the top left, to four x, y pairs measured from its top left
/// corner. Nothing unless they go round a convex shape.
std::optional<Homography> onto_corners(Size size, std::span<const double> corners);

/// The reverse of onto_corners.
std::vector<double> corners_of(Size size, const Homography& map);

}  // namespace filterdeck::filters
