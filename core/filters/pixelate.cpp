#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

constexpr int usual_cell = 16;

void lower_pixelate(const Filter& filter, Lowering& lowering) {
    const int automatic = std::min(lowering.hiding_radius().value_or(usual_cell), Pixelate::max_cell);
    lowering.apply(Pixelate{filter.get_if_set<int>("size").value_or(automatic)});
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
                    "The side of a square in pixels. Unset is 16, or under a region enough to hide it.")),
            },
        .lower = lower_pixelate,
    };
}

}  // namespace filterdeck::filters
