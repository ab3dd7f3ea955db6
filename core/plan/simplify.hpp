#pragma once

#include "core/ops.hpp"

namespace filterdeck {

/// Whether `op` gives a source of `layout` back unchanged.
bool is_identity(const Op& op, Layout layout);

/// The op that gives the same result soonest: a uniform kernel is a WindowMean, and an outer product is Separable.
Op fastest_form(Op op);

}  // namespace filterdeck
