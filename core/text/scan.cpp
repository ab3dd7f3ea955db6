#include "core/text/scan.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace filterdeck {
namespace {

constexpr std::size_t longest_excerpt = 60;

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t index = 1; index <= to.size(); ++index) {
            const std::size_t replaced = diagonal + (letter == to[index - 1] ? 0 : 1);
            diagonal = std::exchange(costs[index], std::min({replaced, costs[index] + 1, costs[index - 1] + 1}));
        }
    }
    return costs.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks[] = {" ", "\t", "\r", "\n", "\u00a0", "\ufeff"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t start = 0;
    for (std::size_t at = 0; (at = text.find(from, start)) != std::string::npos; start = at + from.size()) {
        result.append(text, start, at - start).append(to);
    }
    if (start > 0) text = std::move(result.append(text, start));
}

std::string plain_punctuation(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> look_alikes[] = {
        {"\ufeff", ""},  {"\u200b", ""},  {"\u00a0", " "}, {"\u2002", " "},  {"\u2003", " "},  {"\u2007", " "},
        {"\u2009", " "}, {"\u202f", " "}, {"\u3000", " "}, {"\u2212", "-"},  {"\u2010", "-"},  {"\u2011", "-"},
        {"\u2013", "-"}, {"\u2014", "-"}, {"\u2044", "/"}, {"\u201c", "\""}, {"\u201d", "\""}, {"\uff0c", ","}};
    std::string plain(text);
    for (const auto& [from, to] : look_alikes) replace_all(plain, from, to);
    return plain;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0, start = 0; (start = text.find_first_not_of(separators, end)) != text.npos;) {
        end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
    }
    return pieces;
}

bool has_empty_item(std::string_view list) {
    std::string packed(list);
    std::erase(packed, ' ');
    return packed.find(",,") != std::string::npos;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_excerpt);
    const auto continues_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; };
    while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;
    std::string shown = "'";
    for (const char c : text.substr(0, length)) shown += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    return shown + (length < text.size() ? "...'" : "'");
}

std::string list_alternatives(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) list += index + 1 < names.size() ? ", " : " or ";
        list += names[index];
    }
    return list;
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> names) {
    const std::string typed = lowercase(name.substr(0, longest_excerpt));
    // A part of a name, such as "gauss", is nearer to it than to any short name.
    const auto distance = [&](std::string_view candidate) {
        return std::pair(candidate.find(typed) == candidate.npos, edit_distance(typed, candidate));
    };
    return *std::min_element(names.begin(), names.end(),
                             [&](std::string_view a, std::string_view b) { return distance(a) < distance(b); });
}

}  // namespace filterdeck
