#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

// The stages of reading kernel text: tokens, titles, statement and separators, reader and table.
namespace filterdeck::kernel_syntax {

/// A mark, a number, or a word: anything else between marks and spaces.
struct Token {
    std::string text{};
    int line = 0;
    bool spaced = false;  ///< Blanks come before it.
    std::optional<double> number{};

    bool is(std::string_view marks) const { return text.size() == 1 && marks.find(text[0]) != marks.npos; }
    bool is_mark() const;
    bool is_word() const { return !number && !is_mark(); }
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// Without comments, quotes and the rules of a table. Tabs and the ends of lines are marks, and `<<` is the mark `<`.
Tokens tokenize(std::string_view text);

/// With C's suffix, if any.
std::optional<double> parse_weight(std::string_view word);

/// Reads `WxH`, or `N` for a square.
std::optional<Size> parse_size(std::string_view word);

/// The number of tokens of a leading `(1/9)`, which is one number and no list; 0 if there is none.
std::size_t scalar_group_length(TokenSpan tokens);

}  // namespace filterdeck::kernel_syntax
