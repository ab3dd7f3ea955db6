#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_fill(const Filter& filter, Lowering& lowering) {
    const auto& color = filter.get<Rgba>("color");
    if (color.alpha < 255) lowering.add_alpha();
    lowering.apply(Fill{color});
}

}  // namespace

FilterType fill() {
    return {
        .name = "fill",
        .summary = "A solid cover, through which nothing shows.",
        .parameters = {color_parameter("color", Rgba{}, "Replaces both colour and alpha.")},
        .lower = lower_fill,
    };
}

}  // namespace filterdeck::filters
