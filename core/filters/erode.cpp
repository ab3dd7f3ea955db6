#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_erode(const Filter& filter, Lowering& lowering) {
    lowering.apply(Extreme{.radius = filter.get<int>("radius"), .greatest = false});
}

}  // namespace

FilterType erode() {
    return {
        .name = "erode",
        .summary = "The least value of a square around each pixel: dark areas grow.",
        .parameters =
            {
                integer_parameter("radius", 1, {0, Extreme::max_radius}, "Pixels on each side."),
            },
        .lower = lower_erode,
    };
}

}  // namespace filterdeck::filters
