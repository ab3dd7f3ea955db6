#pragma once

#include <string>

#include "core/geometry.hpp"
#include "core/kernel.hpp"
#include "ui/widgets/box.hpp"

namespace filterdeck {

/// Where a kernel's cells lie in the window.
struct CellLayout {
    Box box{};
    Size cells{};

    Box box_of(Point cell) const;
    Point cell_at(ImVec2 point) const;
};

float greatest_magnitude(const Kernel& kernel);

/// Blue for positive weights and orange for negative ones, stronger with their size; with numbers where they fit.
void draw_weights(const Kernel& kernel, const CellLayout& layout);

}  // namespace filterdeck
