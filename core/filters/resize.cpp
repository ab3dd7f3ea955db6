#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

Size target_size(const Filter& filter, Size from) {
    const auto scale = filter.get_if_set<double>("scale");
    const auto width = filter.get_if_set<int>("width");
    const auto height = filter.get_if_set<int>("height");
    if (scale && (width || height)) throw UsageError("give scale, or width and height, but not both");

    const double factor = width ? 1.0 * *width / from.width : height ? 1.0 * *height / from.height : scale.value_or(1);
    const auto scaled = [factor](int side) { return std::max(1, static_cast<int>(std::lround(side * factor))); };
    return {width.value_or(scaled(from.width)), height.value_or(scaled(from.height))};
}

void lower_resize(const Filter& filter, Lowering& lowering) {
    // After `auto`, the choices are in the order of Interpolation.
    const int method = filter.choice<int>("method");
    lowering.resize(target_size(filter, lowering.size()),
                    method == 0 ? std::nullopt : std::optional(static_cast<Interpolation>(method - 1)));
}

}  // namespace

FilterType resize() {
    return {
        .name = "resize",
        .summary = "Scales the picture.",
        .parameters =
            {
                unset_by_default(number_parameter("scale", 1, {0.001, 64},
                                                  "Multiplies both sides. Unset leaves the size to width and height.")),
                unset_by_default(
                    integer_parameter("width", 1280, {1, max_frame_side}, "In pixels. Unset keeps the proportions.")),
                unset_by_default(
                    integer_parameter("height", 720, {1, max_frame_side}, "In pixels. Unset keeps the proportions.")),
                choice_parameter("method", {"auto", "nearest", "linear", "cubic", "area", "lanczos"},
                                 "Auto is area when shrinking and linear otherwise."),
            },
        .keeps_size = false,
        .lower = lower_resize,
    };
}

}  // namespace filterdeck::filters
