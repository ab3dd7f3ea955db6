#pragma once

#include <optional>
#include <vector>

#include "core/filter.hpp"
#include "core/plan/plan.hpp"

namespace filterdeck {

/// Where the steps so far have taken the inputs' faces in `picture`, less those that `filter` leaves clear. An area may
/// pass the picture's edge. Nothing if nobody has looked for the source's faces: they may then be anywhere.
std::optional<std::vector<Rect>> face_areas(const Plan& plan, ImageId picture, const Filter& filter);

}  // namespace filterdeck
