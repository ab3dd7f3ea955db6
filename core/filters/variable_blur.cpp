#include "core/angle.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

Ramp focus_ramp(const Filter& filter, Size size) {
    const auto share = [&](std::string_view parameter, int side) {
        return static_cast<float>(filter.get<double>(parameter) / 100 * side);
    };
    const int shorter = std::min(size.width, size.height);
    const Turn slope = turn_of(filter.get<double>("angle"));
    const float inner = share("size", shorter) / 2;
    return {.center_x = share("x", size.width - 1),
            .center_y = share("y", size.height - 1),
            .circle = filter.get<std::string>("focus") == "circle",
            .normal_x = static_cast<float>(slope.sine),
            .normal_y = static_cast<float>(slope.cosine),
            .inner = inner,
            .outer = inner + std::max(share("falloff", shorter), 1.0F)};
}

void lower_variable_blur(const Filter& filter, Lowering& lowering) {
    const auto map = filter.get_if_set<std::string>("map");
    const ImageId strength = map ? lowering.named_picture(*map, Fit::stretch)
                                 : lowering.draw(focus_ramp(filter, lowering.size()), Layout::gray);
    lowering.combine(VariableBlur{filter.get<int>("radius")}, strength);
}

}  // namespace

FilterType variable_blur() {
    return {
        .name = "variable-blur",
        .summary = "A box blur whose radius differs from pixel to pixel, as in tilt-shift photographs.",
        .parameters =
            {
                integer_parameter("radius", 16, {0, VariableBlur::max_radius},
                                  "The radius where the blur is strongest."),
                choice_parameter("focus", {"band", "circle"}, "The shape that stays sharp."),
                number_parameter("x", 50, {0, 100}, "Its centre, in percent of the width."),
                number_parameter("y", 50, {0, 100}, "Its centre, in percent of the height."),
                number_parameter("size", 20, {0, 200}, "Its thickness or diameter, in percent of the shorter side."),
                number_parameter("falloff", 30, {0, 200},
                                 "The distance over which the blur rises, in percent of the shorter side."),
                number_parameter("angle", 0, {-180, 180}, "The band's slope in degrees anticlockwise."),
                {"map", ParameterType::picture,
                 "A grey picture, stretched to fit: black is sharp and white is the full radius. Unset uses the "
                 "shape."},
            },
        .lower = lower_variable_blur,
    };
}

}  // namespace filterdeck::filters
