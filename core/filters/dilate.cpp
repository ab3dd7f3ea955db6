#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_dilate(const Filter& filter, Lowering& lowering) {
    lowering.apply(Extreme{.radius = filter.get<int>("radius"), .greatest = true});
}

}  // namespace

FilterType dilate() {
    return {
        .name = "dilate",
        .summary = "The greatest value of a square around each pixel: bright areas grow.",
        .parameters =
            {
                integer_parameter("radius", 1, {0, Extreme::max_radius}, "Pixels on each side."),
            },
        .lower = lower_dilate,
    };
}

}  // namespace filterdeck::filters
