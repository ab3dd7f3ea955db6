#pragma once

#include <optional>

#include "core/backend.hpp"

namespace filterdeck::bench {

/// Runs a job, and throws an Error unless two corners and the middle of its result match the reference.
void check_result(Queue& queue, const Op& op, const Job& job, const std::optional<Op>& imitated = {});

}  // namespace filterdeck::bench
