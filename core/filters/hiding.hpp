#pragma once

#include "core/plan/lowering.hpp"

namespace filterdeck::filters {

/// Applies `op_for(radius)`. A radius past `most` works on a smaller copy, which is then enlarged by `method`.
template <class OpFor>
void apply_at_any_radius(Lowering& lowering, int radius, int most, Interpolation method, const OpFor& op_for) {
    if (radius <= most) return lowering.apply(op_for(radius));
    constexpr int small_radius = 32;
    const int factor = divide_up(radius, small_radius);
    const Size size = lowering.size();
    lowering.resize({divide_up(size.width, factor), divide_up(size.height, factor)}, Interpolation::area);
    lowering.apply(op_for(divide_up(radius, factor)));
    lowering.enlarge(size, method);
}

}  // namespace filterdeck::filters
