#pragma once

#include <optional>
#include <vector>

#include "core/filter.hpp"

namespace filterdeck {

/// The part of one frame that a filter changes with one strength.
struct Mask {
    std::shared_ptr<const Stencil> stencil{};  ///< Null for the whole picture.
    std::optional<int> hiding_radius{};        ///< Of a blur that hides what is there; unset if the filter has no mask.
};

/// Whether any of the time from `start`, for `duration`, is within the mask's range.
bool is_in_range(const MaskSettings& settings, Time start, Time duration);

/// The filter runs under each of these in turn, on a picture of `size` from `frame`. There is always one, and more
/// only where shapes of very different sizes each need their own strength. `faces` are in that picture's pixels; if
/// the filter asks for them and they are not known, it covers everything. Throws a UsageError if a region misses the
/// picture.
std::vector<Mask> masks_of(const Filter& filter, Size size, const Frame& frame,
                           const std::optional<std::vector<Rect>>& faces);

}  // namespace filterdeck
