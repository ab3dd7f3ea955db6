#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_invert(const Filter&, Lowering& lowering) {
    lowering.apply_step(Recolor{{{{-1, 0, 0, 255}, {0, -1, 0, 255}, {0, 0, -1, 255}}}});
}

}  // namespace

FilterType invert() {
    return {
        .name = "invert",
        .summary = "The negative of the colours.",
        .lower = lower_invert,
    };
}

}  // namespace filterdeck::filters
