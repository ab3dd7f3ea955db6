#pragma once

#include "core/mask_settings.hpp"

namespace filterdeck {

/// Names one of a mask's regions or clear zones.
struct RegionId {
    bool clear = false;
    std::size_t index = 0;

    /// `Mask` is MaskSettings, const or not.
    template <class Mask>
    auto& list_in(Mask& mask) const {
        return clear ? mask.clear : mask.regions;
    }
    bool operator==(const RegionId&) const = default;
};

}  // namespace filterdeck
