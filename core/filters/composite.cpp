#include <algorithm>
#include <cmath>

#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

constexpr int max_blur = WindowMean::max_side / 2;
constexpr double usual_inset = 0.3;

enum class Inset : std::uint8_t { picture, background };

/// Blurs weight by alpha, so the subject, being transparent, lends no colour. Deep behind it, where a window holds
/// too little else, the background's mean colour stands in.
ImageId blurred_around_subject(Lowering& lowering, ImageId holed, const WindowMean& blur) {
    const ImageId samples = lowering.resized(lowering.whole(holed), {32, 32}, Interpolation::nearest);
    const ImageId mean = lowering.resized(lowering.whole(samples), {1, 1}, Interpolation::area);
    const ImageId blurred = lowering.run(blur, holed);
    return lowering.add_step(Underlay{16}, lowering.whole(blurred), {lowering.size()}, lowering.whole(mean));
}

ImageId full_background(const Filter& filter, Lowering& lowering, const WindowMean& blur) {
    const auto& name = filter.get<std::string>("background");
    const auto fit = filter.choice<Fit>("fit");
    if (name == source_picture && blur.window.width > 1) {
        if (const auto holed = lowering.keyed_background(fit)) return blurred_around_subject(lowering, *holed, blur);
    }
    return lowering.run(blur, lowering.named_picture(name, fit));
}

/// `image` where the filter's x and y put it, with nothing around it.
ImageId layer_of(const Filter& filter, Lowering& lowering, ImageId image) {
    const Size whole = lowering.size();
    const Size part = lowering.shape(image).size;
    const auto offset = [&](std::string_view axis, int room) {
        return static_cast<int>(std::lround(filter.get<double>(axis) * room));
    };
    const Point corner{offset("x", whole.width - part.width), offset("y", whole.height - part.height)};
    return lowering.placed(image, corner, {whole, Layout::rgba}, {.color = {}, .alpha = 0});
}

/// Leaves what lies on top as the picture, and gives what lies under it.
ImageId arrange_layers(const Filter& filter, Lowering& lowering) {
    const int side = 2 * filter.get<int>("blur") + 1;
    const WindowMean blur{{side, side}};
    const bool swapped = filter.choice<Inset>("inset") == Inset::background;
    const double scale = filter.get_if_set<double>("scale").value_or(swapped ? usual_inset : 1);
    const auto scaled = [scale](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    const Size room{scaled(lowering.size().width), scaled(lowering.size().height)};
    const ImageId picture = lowering.picture();
    if (swapped) {
        const ImageId inset = lowering.run(blur, lowering.named_inset(filter.get<std::string>("background"), room));
        lowering.replace_picture(layer_of(filter, lowering, inset));
        return picture;
    }
    if (room != lowering.size())
        lowering.replace_picture(layer_of(filter, lowering, lowering.resized(lowering.whole(picture), room)));
    return full_background(filter, lowering, blur);
}

void lower_composite(const Filter& filter, Lowering& lowering) {
    const ImageId background = arrange_layers(filter, lowering);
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
        .summary = "Lays the picture over a background, whole or as a picture in picture.",
        .parameters =
            {
                {"background", ParameterType::picture,
                 "What lies behind; source is the frame before any filter. A video loops.", std::string("black")},
                integer_parameter(
                    "blur", 0, {0, max_blur},
                    "The radius of a box blur of the background. After a key, source is blurred without the subject."),
                choice_parameter("channels", {"rgb", "r", "g", "b", "rg", "rb", "gb"},
                                 "The channels to lay over; the others are the background's."),
                number_parameter("opacity", 1, {0, 1}, "Multiplies the picture's alpha."),
                choice_parameter("fit", {"cover", "contain", "stretch"},
                                 "Cover crops the background, and contain leaves black bars."),
                choice_parameter("inset", {"picture", "background"},
                                 "Which of the two is scaled, placed and laid on top."),
                unset_by_default(number_parameter("scale", 1, {0.05, 1},
                                                  "The inset's share of the width or height. Unset is 1 for the "
                                                  "picture and 0.3 for the background.")),
                number_parameter("x", 0.95, {0, 1}, "Where the inset lies, from the left edge to the right."),
                number_parameter("y", 0.95, {0, 1}, "The same from the top to the bottom."),
            },
        .lower = lower_composite,
    };
}

}  // namespace filterdeck::filters
