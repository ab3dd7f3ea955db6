#include "core/text/kernel_syntax/titles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::kernel_syntax {
namespace {

bool is_number(const Token& token) {
    return token.number.has_value();
}

/// A word that was meant as a weight: `O`, `l`, `1.2.3`, `nan`.
bool is_mistyped_number(const Token& token) {
    if (!token.is_word() || parse_size(token.text)) return false;
    const std::string word = lowercase(token.text);
    return word.find_first_not_of("+-.0123456789oli%") == word.npos || word.starts_with('#') || word == "nan" ||
           word == "inf" || word == "-inf" || word == "infinity";
}

bool is_prose(const Token& token) {
    const auto is_alphabetic = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) > 127; };
    return std::count_if(token.text.begin(), token.text.end(), is_alphabetic) >= 3 && !is_mistyped_number(token);
}

/// Whether a list of weights, or the code around one, starts on this line.
bool starts_weights(TokenSpan line) {
    if (line.back().is("=([{*") || (line.size() > 1 && parse_size(line[0].text) && line[1].is(":"))) return true;
    const Token* previous = nullptr;
    for (const Token& token : line) {
        if (token.is(",;\t")) continue;
        if (token.is("<")) return true;
        if (previous && token.number && (previous->number || previous->is("[{"))) return true;
        previous = &token;
    }
    return false;
}

bool is_title(TokenSpan line) {
    const auto first = std::find_if(line.begin(), line.end(), [](const Token& token) { return !token.is(",;\t"); });
    if (first == line.end()) return true;
    const bool gives_size =
        line.end() - first > 3 && (first[1].text == "by" || first[1].is("xX*")) && first[2].number && !first[3].number;
    if ((first->number && !gives_size) || is_mistyped_number(*first) || starts_weights(line)) return false;
    if (std::any_of(line.begin(), line.end(), is_number)) return std::any_of(line.begin(), line.end(), is_prose);
    return line.back().is(";") || first->is_word() || std::any_of(line.begin(), line.end(), is_prose);
}

void refuse_settings(TokenSpan title) {
    const auto names_setting = [](const Token& token) {
        const std::string word = lowercase(token.text);
        return word == "div" || word.starts_with("divi") || word == "factor" || word == "scale" || word == "bias" ||
               word == "offset";
    };
    const auto setting = std::find_if(title.begin(), title.end(), names_setting);
    if (std::none_of(setting, title.end(), is_number)) return;
    throw UsageError(fmt::format("line {}: {} is not read here; write '/ N' after the weights, or set divisor or bias",
                                 setting->line, excerpt(setting->text)));
}

}  // namespace

Tokens without_titles(Tokens tokens) {
    const auto last_number = std::find_if(tokens.rbegin(), tokens.rend(), is_number).base();
    auto start = tokens.begin();
    while (true) {
        const auto end = std::find_if(start, tokens.end(), [](const Token& token) { return token.is("\n"); });
        if (end >= last_number || !is_title({start, end})) break;
        refuse_settings({start, end});
        start = end + 1;
    }
    tokens.erase(tokens.begin(), start);
    return tokens;
}

}  // namespace filterdeck::kernel_syntax
