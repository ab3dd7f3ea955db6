#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace filterdeck {

struct CodeToken {
    enum class Kind : std::uint8_t { word, number, comment, quoted, directive, mark };

    Kind kind = Kind::mark;
    std::string_view text{};
    int line = 0;  ///< Where it starts, from 1.
};

/// Splits C++ whose lines end in LF. It takes any text, and leaves faults to the compiler.
std::vector<CodeToken> code_tokens(std::string_view text);

}  // namespace filterdeck
