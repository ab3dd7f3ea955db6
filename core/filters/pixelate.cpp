#include "core/filters/hiding.hpp"

namespace filterdeck::filters {
namespace {

constexpr int usual_cell = 16;

void lower_pixelate(const Filter& filter, Lowering& lowering) {
    const int size = filter.get_if_set<int>("size").value_or(lowering.hiding_radius().value_or(usual_cell));
    apply_at_any_radius(lowering, size, Pixelate::max_cell, Interpolation::nearest,
                        [](int cell) { return Pixelate{cell}; });
}

}  // namespace

FilterType pixelate() {
    return {
        .name = "pixelate",
        .summary = "A mosaic of squares, each the mean of its pixels.",
        .parameters =
            {
                unset_by_default(integer_parameter(
                    "size", usual_cell, {1, Pixelate::max_cell},
                    "The side of a square in pixels. Unset is 16, or under a mask enough to hide it.")),
            },
        .strength = "size",
        .lower = lower_pixelate,
    };
}

}  // namespace filterdeck::filters
