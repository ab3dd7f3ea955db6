#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_threshold(const Filter& filter, Lowering& lowering) {
    lowering.apply_step(Threshold{filter.get<int>("level")});
}

}  // namespace

FilterType threshold() {
    return {
        .name = "threshold",
        .summary = "White where the picture is bright, and black elsewhere.",
        .parameters =
            {
                integer_parameter("level", 127, {0, 255}, "BT.709 luma above this becomes white."),
            },
        .lower = lower_threshold,
    };
}

}  // namespace filterdeck::filters
