#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_bilateral(const Filter& filter, Lowering& lowering) {
    lowering.apply(Bilateral{filter.get<int>("radius"), static_cast<float>(filter.get<double>("sigma-color")),
                             static_cast<float>(filter.get<double>("sigma-space"))});
}

}  // namespace

FilterType bilateral() {
    return {
        .name = "bilateral",
        .summary = "Blurs similar colours only: smooths skin and noise and keeps edges.",
        .parameters =
            {
                integer_parameter("radius", 4, {0, Bilateral::max_radius}, "The radius of the disc that is averaged."),
                number_parameter("sigma-color", 30, {1, 255}, "How far colours may differ, summed over the channels."),
                number_parameter("sigma-space", 3, {0.1, 64}, "How fast the weight falls with distance, in pixels."),
            },
        .lower = lower_bilateral,
    };
}

}  // namespace filterdeck::filters
