#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_flip(const Filter& filter, Lowering& lowering) {
    const auto& direction = filter.get<std::string>("direction");
    lowering.apply(Orient{.flip_x = direction != "vertical", .flip_y = direction != "horizontal"});
}

}  // namespace

FilterType flip() {
    return {
        .name = "flip",
        .summary = "Mirrors the picture.",
        .parameters =
            {
                choice_parameter("direction", {"horizontal", "vertical", "both"}, "Horizontal swaps left and right."),
            },
        .lower = lower_flip,
    };
}

}  // namespace filterdeck::filters
