#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_edges(const Filter& filter, Lowering& lowering) {
    lowering.apply(Gradient{static_cast<float>(filter.get<double>("gain")), filter.choice<Border>("border")});
}

}  // namespace

FilterType edges() {
    return {
        .name = "edges",
        .summary = "The magnitude of the Sobel gradient of each colour channel.",
        .parameters =
            {
                number_parameter("gain", 1, {0, 16}, "Multiplies the magnitude."),
                border_parameter(),
            },
        .lower = lower_edges,
    };
}

}  // namespace filterdeck::filters
