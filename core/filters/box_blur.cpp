#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

constexpr int usual_radius = 5;
constexpr int max_radius = WindowMean::max_side / 2;

void lower_box_blur(const Filter& filter, Lowering& lowering) {
    const int automatic = std::min(lowering.hiding_radius().value_or(usual_radius), max_radius);
    const int side = 2 * filter.get_if_set<int>("radius").value_or(automatic) + 1;
    lowering.apply(WindowMean{{side, side}, filter.choice<Border>("border")});
}

}  // namespace

FilterType box_blur() {
    return {
        .name = "box-blur",
        .summary = "The mean of a square around each pixel, at the same cost for any radius.",
        .parameters =
            {
                unset_by_default(
                    integer_parameter("radius", usual_radius, {0, max_radius},
                                      "Pixels on each side. Unset is 5, or under a region enough to hide it.")),
                border_parameter(),
            },
        .lower = lower_box_blur,
    };
}

}  // namespace filterdeck::filters
