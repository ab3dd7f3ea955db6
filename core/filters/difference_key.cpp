#include <algorithm>

#include "core/filters/required.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_difference_key(const Filter& filter, Lowering& lowering) {
    check_required(filter);
    const Size size = lowering.size();
    const ImageId plate = lowering.named_picture(filter.get<std::string>("plate"), Fit::cover);
    const auto number = [&](std::string_view name) { return static_cast<float>(filter.get<double>(name)); };
    const ImageId rough =
        lowering.add_step(Difference{number("tolerance"), number("softness"), number("shadows")},
                          lowering.whole(lowering.picture()), {size, Layout::gray}, lowering.whole(plate));

    // Each pixel goes with most of its neighbours, which clears specks, fills pinholes and leaves edges in place.
    const int radius = filter.get_if_set<int>("smooth").value_or(std::max(3, std::min(size.width, size.height) / 200));
    const ImageId matte = lowering.run(WindowMean{{2 * radius + 1, 2 * radius + 1}}, rough);
    lowering.note_key();
    lowering.combine(radius > 0 ? Cut{.clear = 85, .solid = 170} : Cut{}, matte, Layout::rgba);
}

}  // namespace

FilterType difference_key() {
    return {
        .name = "difference-key",
        .summary = "Makes transparent whatever matches a picture of the empty scene.",
        .parameters =
            {
                {.name = "plate",
                 .type = ParameterType::picture,
                 .help = "The scene without the subject, from the same camera in the same place. Unset is an error.",
                 .required = true,
                 .capturable = true},
                number_parameter("tolerance", 8, {0, 100}, "The difference, in levels of 255, that is still clear."),
                number_parameter("softness", 8, {0, 100}, "How much greater a difference must be to be solid."),
                number_parameter("shadows", 0.2, {0, 1},
                                 "The share by which shadows or exposure may darken or lighten the scene."),
                unset_by_default(integer_parameter(
                    "smooth", 3, {0, 32}, "The radius of specks and holes to remove. Unset follows the size.")),
            },
        .lower = lower_difference_key,
    };
}

}  // namespace filterdeck::filters
