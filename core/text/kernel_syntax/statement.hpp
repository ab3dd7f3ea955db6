#pragma once

#include "core/text/kernel_syntax/tokens.hpp"

namespace filterdeck::kernel_syntax {

/// The text as one expression, whatever language it came from.
struct Statement {
    Tokens expression{};  ///< Factors around one bracketed list, with standard separators.
    std::optional<Size> declared{};
    bool bracketed = true;  ///< False if the text had no brackets of its own.
};

/// Takes off what names or declares the kernel, and puts brackets around weights that have none.
Statement to_statement(Tokens tokens);

}  // namespace filterdeck::kernel_syntax
