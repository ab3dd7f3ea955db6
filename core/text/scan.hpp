#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What the parsers share.
namespace filterdeck {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Without the blanks, no-break spaces and byte order marks at either end.
std::string_view trim(std::string_view text);

std::string lowercase(std::string_view text);

void replace_all(std::string& text, std::string_view from, std::string_view to);

/// With ASCII in place of the spaces, minus signs and quotes that word processors and web pages use.
std::string plain_punctuation(std::string_view text);

/// The pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Whether two commas have nothing between them, which split() would pass over.
bool has_empty_item(std::string_view list);

/// Removes the first line, however it ends, and gives it without its ending.
std::string_view take_line(std::string_view& text);

/// Nothing unless all of the text is one finite number.
std::optional<double> parse_number(std::string_view text);

/// The user's text for a one-line message: in quotes, without control characters, cut short if long.
std::string excerpt(std::string_view text);

/// "a, b or c".
std::string list_alternatives(std::span<const std::string_view> names);

/// The one of `names` that takes the fewest edits to reach.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> names);

}  // namespace filterdeck
