#pragma once

#include "core/text/kernel_syntax/tokens.hpp"

namespace filterdeck::kernel_syntax {

/// Settles what commas, semicolons and tabs mean in this text, and gives tokens in which a comma parts cells, a
/// semicolon ends a row, and there are no tabs. Throws a UsageError where the text can be read in two ways.
Tokens with_standard_separators(Tokens tokens, bool bracketed);

}  // namespace filterdeck::kernel_syntax
