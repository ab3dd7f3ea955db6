#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_chroma_key(const Filter& filter, Lowering& lowering) {
    const ImageShape one_pixel{{1, 1}, Layout::rgba};
    const auto color = filter.get_if_set<Rgba>("color");
    const ImageId screen = color ? lowering.add_step(Fill{{color->color}}, std::nullopt, one_pixel)
                                 : lowering.add_step(FindScreen{}, lowering.whole(lowering.picture()), one_pixel);
    const auto share = [&](std::string_view name) { return static_cast<float>(filter.get<double>(name)); };
    lowering.note_key();
    lowering.combine(ChromaKey{share("tolerance"), share("softness"), share("spill")}, screen, Layout::rgba);
    if (const int shrink = filter.get<int>("shrink"); shrink > 0) {
        lowering.combine(Cut{.by_alpha = true}, lowering.run(Extreme{shrink}, lowering.picture()));
    }
}

}  // namespace

FilterType chroma_key() {
    return {
        .name = "chroma-key",
        .summary = "Makes a green screen, or one of any other colour, transparent.",
        .parameters =
            {
                color_parameter("color", std::nullopt,
                                "The screen's. Unset or auto finds it along the border of each frame."),
                number_parameter("tolerance", 0.3, {0, 1},
                                 "How far from the screen's colour is still clear; a grey is at 1."),
                number_parameter("softness", 0.4, {0, 1}, "How much further a colour must be to be solid."),
                number_parameter("spill", 1, {0, 1}, "How much of the screen's tint to take off the subject."),
                integer_parameter("shrink", 0, {0, 16}, "Pixels to take off the subject's edge."),
            },
        .lower = lower_chroma_key,
    };
}

}  // namespace filterdeck::filters
