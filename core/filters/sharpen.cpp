#include "core/kernels/generators.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_sharpen(const Filter& filter, Lowering& lowering) {
    const auto amount = static_cast<float>(filter.get<double>("amount"));
    const std::vector<float> taps = gaussian_taps(filter.get<double>("sigma"));
    Separable op{taps, taps, 1 + amount, filter.choice<Border>("border")};
    for (float& tap : op.row) tap *= -amount;
    lowering.apply(std::move(op));
}

}  // namespace

FilterType sharpen() {
    return {
        .name = "sharpen",
        .summary = "An unsharp mask: adds the difference between the picture and its blur.",
        .parameters =
            {
                number_parameter("amount", 1, {0, 10}, "How much of the difference to add."),
                number_parameter("sigma", 1, {0.1, 64}, "The standard deviation of the blur in pixels."),
                border_parameter(),
            },
        .lower = lower_sharpen,
    };
}

}  // namespace filterdeck::filters
