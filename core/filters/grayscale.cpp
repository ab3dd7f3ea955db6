#include "core/filters/color_math.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_grayscale(const Filter&, Lowering& lowering) {
    lowering.apply_step(Recolor{chroma_matrix(0, 0)});
}

}  // namespace

FilterType grayscale() {
    return {
        .name = "grayscale",
        .summary = "Replaces each colour with its BT.709 luma.",
        .lower = lower_grayscale,
    };
}

}  // namespace filterdeck::filters
