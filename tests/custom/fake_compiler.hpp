#pragma once

#include <algorithm>

#include "core/custom/code.hpp"

namespace filterdeck::test {

/// Finds fault with the word `oops`, as a real compiler would.
inline void compile_in_pretence(const CustomCode& code) {
    const std::size_t fault = code.text.find("oops");
    if (fault == std::string::npos) return;
    const auto line = 1 + static_cast<int>(std::ranges::count(code.text.substr(0, fault), '\n'));
    throw CodeError(code.name, {{line, "identifier \"oops\" is undefined"}});
}

}  // namespace filterdeck::test
