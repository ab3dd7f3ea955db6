#pragma once

#include "core/text/kernel_syntax/statement.hpp"
#include "core/text/kernel_text.hpp"

namespace filterdeck::kernel_syntax {

/// Every token is either understood or refused with a UsageError that gives its place.
WrittenKernel read(const Statement& statement);

}  // namespace filterdeck::kernel_syntax
