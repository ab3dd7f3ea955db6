#include "core/filters/required.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_lut(const Filter& filter, Lowering& lowering) {
    check_required(filter);
    lowering.apply_step(LookUp{filter.get<LutFile>("file").table});
}

}  // namespace

FilterType lut() {
    return {
        .name = "lut",
        .summary = "Grades colours with a 1D or 3D look-up table.",
        .parameters =
            {
                {.name = "file", .type = ParameterType::lut, .help = "The table. Unset is an error.", .required = true},
            },
        .lower = lower_lut,
    };
}

}  // namespace filterdeck::filters
