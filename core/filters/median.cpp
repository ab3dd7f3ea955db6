#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_median(const Filter& filter, Lowering& lowering) {
    lowering.apply(Median{filter.get<int>("radius")});
}

}  // namespace

FilterType median() {
    return {
        .name = "median",
        .summary = "The median of a square around each pixel: removes specks and keeps edges.",
        .parameters =
            {
                integer_parameter("radius", 1, {0, Median::max_radius}, "Pixels on each side."),
            },
        .lower = lower_median,
    };
}

}  // namespace filterdeck::filters
