#pragma once

#include "core/geometry.hpp"
#include "core/kernel.hpp"

namespace filterdeck {

/// Which cells of a kernel follow the one that is edited.
struct Symmetry {
    bool left_right = false;
    bool top_bottom = false;
    bool diagonal = false;  ///< Only a square kernel has one.
    bool opposite = false;  ///< Through the centre.

    bool any() const { return left_right || top_bottom || diagonal || opposite; }
    void set(Kernel& kernel, Point cell, float weight) const;
};

}  // namespace filterdeck
