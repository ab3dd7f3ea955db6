#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

constexpr int max_blur = WindowMean::max_side / 2;

void lower_composite(const Filter& filter, Lowering& lowering) {
    const ImageId sharp = lowering.named_picture(filter.get<std::string>("background"), filter.choice<Fit>("fit"));
    const int side = 2 * filter.get<int>("blur") + 1;
    const ImageId background = lowering.run(WindowMean{{side, side}}, sharp);

    const auto chosen = [&](char channel) {
        return filter.get<std::string>("channels").find(channel) != std::string::npos;
    };
    const Composite op{{chosen('r'), chosen('g'), chosen('b')}, static_cast<float>(filter.get<double>("opacity"))};
    const bool opaque = lowering.opaque(background) || (lowering.opaque(lowering.picture()) && op.opacity == 1);
    lowering.combine(op, background, opaque ? Layout::rgbx : Layout::rgba);
}

}  // namespace

FilterType composite() {
    return {
        .name = "composite",
        .summary = "Lays the picture over a background, or takes some channels from it.",
        .parameters =
            {
                {"background", ParameterType::picture,
                 "What lies behind; source is the frame before any filter. A video loops.", std::string("black")},
                integer_parameter("blur", 0, {0, max_blur}, "The radius of a box blur of the background."),
                choice_parameter("channels", {"rgb", "r", "g", "b", "rg", "rb", "gb"},
                                 "The channels to lay over; the others are the background's."),
                number_parameter("opacity", 1, {0, 1}, "Multiplies the picture's alpha."),
                choice_parameter("fit", {"cover", "contain", "stretch"},
                                 "Cover crops the background, and contain leaves black bars."),
            },
        .lower = lower_composite,
    };
}

}  // namespace filterdeck::filters
