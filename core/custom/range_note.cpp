#include "core/custom/range_note.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

void skip_any(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

bool take_any(std::string_view& text, std::initializer_list<std::string_view> words) {
    skip_any(text, " \t");
    const auto found = std::ranges::find_if(
        words, [text](std::string_view word) { return lowercase(text.substr(0, word.size())) == word; });
    if (found != words.end()) text.remove_prefix(found->size());
    return found != words.end();
}

std::optional<double> take_bound(std::string_view& text) {
    skip_any(text, " \t+");
    const std::string_view digits = text.substr(0, text.find(".."));
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || !std::isfinite(number)) return std::nullopt;
    text.remove_prefix(end - digits.data());
    if (text.starts_with('f')) text.remove_prefix(1);
    return number;
}

std::optional<Range> take_range(std::string_view& text) {
    take_any(text, {"from", "range:", "range"});
    const bool bracketed = take_any(text, {"[", "("});
    const std::optional<double> minimum = take_bound(text);
    const bool joined = take_any(text, {"to", "...", "..", "\u2026", "-"}) || (bracketed && take_any(text, {",", ";"}));
    const std::optional<double> maximum = take_bound(text);
    if (!minimum || !joined || !maximum) return std::nullopt;
    skip_any(text, " \t]):;,.-");
    return Range{*minimum, *maximum};
}

}  // namespace

RangeNote read_range_note(std::string_view comment) {
    if (comment.ends_with("*/")) comment.remove_suffix(2);
    skip_any(comment, "/*!< \t");
    std::string_view rest = comment;
    const std::optional<Range> range = take_range(rest);
    return {range, std::string(trim(range ? rest : comment))};
}

}  // namespace filterdeck
