#pragma once

#include "core/text/kernel_syntax/tokens.hpp"

namespace filterdeck::kernel_syntax {

/// Drops the leading lines of words: a title, a note or the names of columns. A mistyped row is no title, and one
/// that gives a divisor or a bias is refused, since dropping it would change the picture.
Tokens without_titles(Tokens tokens);

}  // namespace filterdeck::kernel_syntax
