#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

std::vector<std::string_view> orders() {
    return {"bgr", "rgb", "rbg", "grb", "gbr", "brg", "rrr", "ggg", "bbb", "rrg", "rrb", "rgr", "rgg", "rbr",
            "rbb", "grr", "grg", "ggr", "ggb", "gbg", "gbb", "brr", "brb", "bgg", "bgb", "bbr", "bbg"};
}

void lower_swap_channels(const Filter& filter, Lowering& lowering) {
    const auto& order = filter.get<std::string>("order");
    const auto channel = [&](int place) { return static_cast<int>(std::string_view("rgb").find(order[place])); };
    lowering.apply_step(Swizzle{{channel(0), channel(1), channel(2)}});
}

}  // namespace

FilterType swap_channels() {
    return {
        .name = "swap-channels",
        .summary = "Reorders or repeats the colour channels.",
        .parameters =
            {
                choice_parameter("order", orders(), "The source of the output's red, green and blue."),
            },
        .lower = lower_swap_channels,
    };
}

}  // namespace filterdeck::filters
