#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_crop(const Filter& filter, Lowering& lowering) {
    const Size size = lowering.size();
    const Rect wanted{filter.get<int>("x"), filter.get<int>("y"), filter.get_if_set<int>("width").value_or(size.width),
                      filter.get_if_set<int>("height").value_or(size.height)};
    const Rect area = intersect(wanted, Rect::of(size));
    if (area.empty()) {
        throw UsageError(fmt::format("{},{} lies outside the picture, which is {}x{} here", wanted.x, wanted.y,
                                     size.width, size.height));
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

}  // namespace filterdeck::filters
