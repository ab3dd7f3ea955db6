#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_rotate(const Filter& filter, Lowering& lowering) {
    const int angle = (std::stoi(filter.get<std::string>("angle")) + 360) % 360;
    lowering.apply(
        Orient{.transpose = angle % 180 != 0, .flip_x = angle >= 180, .flip_y = angle == 90 || angle == 180});
}

}  // namespace

FilterType rotate() {
    return {
        .name = "rotate",
        .summary = "Turns the picture by quarter turns, exactly.",
        .parameters =
            {
                choice_parameter("angle", {"90", "180", "270", "-90", "0"}, "Degrees anticlockwise."),
            },
        .keeps_size = false,
        .lower = lower_rotate,
    };
}

}  // namespace filterdeck::filters
