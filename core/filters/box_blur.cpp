#include "core/filters/hiding.hpp"

namespace filterdeck::filters {
namespace {

constexpr int usual_radius = 5;
constexpr int max_radius = WindowMean::max_side / 2;

void lower_box_blur(const Filter& filter, Lowering& lowering) {
    const int radius = filter.get_if_set<int>("radius").value_or(lowering.hiding_radius().value_or(usual_radius));
    apply_at_any_radius(lowering, radius, max_radius, Interpolation::linear, [&](int reach) {
        return WindowMean{{2 * reach + 1, 2 * reach + 1}, filter.choice<Border>("border")};
    });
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
                                      "Pixels on each side. Unset is 5, or under a mask enough to hide it.")),
                border_parameter(),
            },
        .strength = "radius",
        .lower = lower_box_blur,
    };
}

}  // namespace filterdeck::filters
