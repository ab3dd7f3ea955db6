#pragma once

#include "core/filter.hpp"
#include "core/plan/plan.hpp"
#include "core/source.hpp"

namespace filterdeck {

struct PlanOptions {
    bool optimize = true;        ///< False runs each filter just as it lowers itself, to compare against.
    bool keep_original = false;  ///< Sets Plan::original.
    bool keep_apart = false;     ///< No step or input does the work of two filters, so that each can be timed.
};

/// Lowers a chain to ops for one frame. Reads no pixels. Throws a UsageError if a filter cannot apply to the
/// picture that enters it. `side_inputs` may be null if no filter names another picture.
Plan plan_chain(const Frame& frame, const Chain& chain, SideInputs* side_inputs, PlanOptions options = {});

}  // namespace filterdeck
