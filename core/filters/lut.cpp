#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_lut(const Filter& filter, Lowering& lowering) {
    if (const auto file = filter.get_if_set<LutFile>("file")) lowering.apply_step(LookUp{file->table});
}

}  // namespace

FilterType lut() {
    return {
        .name = "lut",
        .summary = "Grades colours with a 1D or 3D look-up table.",
        .parameters =
            {
                {"file", ParameterType::lut, "The table. Unset leaves the colours as they are."},
            },
        .lower = lower_lut,
    };
}

}  // namespace filterdeck::filters
