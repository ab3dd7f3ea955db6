#include "core/text/kernel_syntax/separators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::kernel_syntax {
namespace {

/// How often two numbers of one line have each thing between them.
struct Gaps {
    int blanks = 0;
    int semicolons = 0;
    int commas = 0;
};

Gaps count_gaps(TokenSpan tokens) {
    Gaps gaps;
    const Token* previous = nullptr;
    int* kind = &gaps.blanks;
    for (const Token& token : tokens) {
        if (token.is(";")) kind = &gaps.semicolons;
        if (token.is(",") && kind == &gaps.blanks) kind = &gaps.commas;
        if (token.is(",;\t")) continue;
        if (previous && !token.is_mark()) ++*kind;
        previous = token.is_mark() ? nullptr : &token;
        kind = &gaps.blanks;
    }
    return gaps;
}

bool only_tabs_part_cells(TokenSpan tokens) {
    const auto parted_otherwise = [](const Token& a, const Token& b) { return b.is(",;") || (a.number && b.number); };
    return std::adjacent_find(tokens.begin(), tokens.end(), parted_otherwise) == tokens.end();
}

/// Nothing unless every comma can be a decimal one.
std::optional<Tokens> join_decimal_commas(TokenSpan tokens) {
    Tokens joined;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!tokens[at].is(",")) {
            if (tokens[at].text.find('.') != std::string::npos) return std::nullopt;
            joined.push_back(tokens[at]);
            continue;
        }
        if (at == 0 || at + 1 == tokens.size() || tokens[at].spaced) return std::nullopt;
        const Token& fraction = tokens[++at];
        Token& number = joined.back();
        number.number = parse_weight(number.text + '.' + fraction.text);
        if (!number.number || fraction.spaced || !is_digit(fraction.text[0])) return std::nullopt;
        number.text += ',' + fraction.text;
    }
    return joined;
}

/// Whether a number has its comma where a thousands separator would be.
bool could_be_thousands(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return text[0] != '0' && text.size() == text.find(',') + 4;
}

/// Whether the commas are decimal ones, given the tokens as they would be if so.
bool commas_are_decimal(TokenSpan joined, bool bracketed) {
    std::vector<const Token*> numbers;
    std::vector<const Token*> with_comma;
    for (const Token& token : joined) {
        if (token.number) numbers.push_back(&token);
        if (token.number && token.text.find(',') != std::string::npos) with_comma.push_back(&token);
    }
    if (with_comma.empty()) return false;
    const auto all = [&](auto test) { return std::all_of(with_comma.begin(), with_comma.end(), test); };
    const auto refusal = [&](std::string_view other_meaning) {
        return UsageError(fmt::format("line {}: {} may have a decimal comma or {}", with_comma[0]->line,
                                      excerpt(with_comma[0]->text), other_meaning));
    };

    const Gaps gaps = count_gaps(joined);
    const bool one_line = numbers.front()->line == numbers.back()->line;
    const bool could_be_pairs = gaps.blanks == 0 && with_comma.size() == numbers.size();
    if (gaps.blanks == 0 && bracketed) return false;
    if (gaps.blanks + gaps.semicolons == 0 && !all([](const Token* token) { return std::abs(*token->number) < 1; })) {
        return false;
    }
    if (could_be_pairs && (one_line || gaps.semicolons == 0)) {
        throw refusal("be two numbers; use a decimal point, or a space after the comma");
    }
    if (all([](const Token* token) { return could_be_thousands(token->text); })) {
        throw refusal("a thousands separator; use a decimal point, or no comma");
    }
    return true;
}

/// `0,0625` has a decimal comma even among commas that part cells.
void refuse_split_decimals(TokenSpan tokens) {
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        const std::string& text = tokens[at].text;
        if (tokens[at - 1].is(",") && !tokens[at].spaced && text.size() > 1 && text[0] == '0' && is_digit(text[1])) {
            throw UsageError(fmt::format("line {}: commas part the cells here, so {} needs a decimal point",
                                         tokens[at].line, excerpt(tokens[at - 2].text + ',' + text)));
        }
    }
}

void turn_into_commas(Tokens& tokens, std::string_view mark) {
    for (Token& token : tokens) {
        if (token.is(mark)) token.text = ",";
    }
}

}  // namespace

Tokens with_standard_separators(Tokens tokens, bool bracketed) {
    if (auto joined = join_decimal_commas(tokens); joined && commas_are_decimal(*joined, bracketed)) {
        tokens = std::move(*joined);
    }
    refuse_split_decimals(tokens);
    if (!bracketed) {
        const Gaps gaps = count_gaps(tokens);
        if (gaps.semicolons > 0 && gaps.blanks + gaps.commas == 0) turn_into_commas(tokens, ";");
        // In a spreadsheet's paste, two tabs have an empty cell between them.
        if (only_tabs_part_cells(tokens)) turn_into_commas(tokens, "\t");
    }
    std::erase_if(tokens, [](const Token& token) { return token.is("\t"); });
    return tokens;
}

}  // namespace filterdeck::kernel_syntax
