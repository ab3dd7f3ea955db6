#include <fmt/core.h>

#include "core/error.hpp"
#include "core/filters/handles.hpp"
#include "core/limits.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck {

Rect crop_area(const Filter& crop, Size size) {
    const Rect wanted{crop.get<int>("x"), crop.get<int>("y"), crop.get_if_set<int>("width").value_or(size.width),
                      crop.get_if_set<int>("height").value_or(size.height)};
    return intersect(wanted, Rect::of(size));
}

namespace filters {
namespace {

void lower_crop(const Filter& filter, Lowering& lowering) {
    const Size size = lowering.size();
    const Rect area = crop_area(filter, size);
    if (area.empty()) {
        throw UsageError(fmt::format("{},{} lies outside the picture, which is {}x{} here", area.x, area.y, size.width,
                                     size.height));
    }
    lowering.crop(area);
}

}  // namespace

FilterType crop() {
    return {
        .name = "crop",
        .summary = "Keeps a rectangle of the picture.",
        .parameters =
            {
                integer_parameter("x", 0, {0, max_frame_side - 1}, "The left edge."),
                integer_parameter("y", 0, {0, max_frame_side - 1}, "The top edge."),
                unset_by_default(integer_parameter("width", 640, {1, max_frame_side}, "Unset reaches the right edge.")),
                unset_by_default(
                    integer_parameter("height", 360, {1, max_frame_side}, "Unset reaches the bottom edge.")),
            },
        .keeps_size = false,
        .lower = lower_crop,
    };
}

}  // namespace filters
}  // namespace filterdeck
