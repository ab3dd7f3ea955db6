#include "core/text/kernel_syntax/statement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text/kernel_syntax/separators.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::kernel_syntax {
namespace {

using Place = Tokens::iterator;

Place find_mark(Place from, Place to, std::string_view marks) {
    return std::find_if(from, to, [marks](const Token& token) { return token.is(marks); });
}

std::optional<Size> size_of(const Token& rows, const Token& columns) {
    return parse_size(columns.text + 'x' + rows.text);
}

/// ImageMagick's `5x3:`, which may give the anchor as in `5x3+2+1:`.
bool take_size_prefix(Statement& statement) {
    Tokens& tokens = statement.expression;
    if (tokens.size() < 2 || !tokens[1].is(":")) return false;
    const std::string_view word = tokens[0].text;
    const std::string_view anchor = word.substr(std::min(word.find('+'), word.size()));
    const auto size = statement.declared = parse_size(word.substr(0, word.size() - anchor.size()));
    if (!size) return false;
    if (!anchor.empty() && anchor != fmt::format("+{}+{}", size->width / 2, size->height / 2)) {
        throw UsageError(fmt::format("{} moves the anchor, which is always the middle cell", excerpt(word)));
    }
    tokens.erase(tokens.begin(), tokens.begin() + 2);
    // ImageMagick mixes commas and spaces, and has no decimal comma.
    for (Token& token : tokens) token.spaced |= token.is(",");
    return true;
}

/// `h =`, `kernel:` or `float k[3][5] =`.
void take_declaration(Statement& statement) {
    Tokens& tokens = statement.expression;
    if (tokens.empty() || !is_letter(tokens[0].text[0])) return;
    auto end = find_mark(tokens.begin(), tokens.end(), "={(\n");
    if (end == tokens.end() || !end->is("=")) end = find_mark(tokens.begin(), end, ":");
    if (end == tokens.end() || !end->is("=:") || (end + 1 != tokens.end() && end[1].is(":"))) return;

    std::vector<Place> sides;
    for (auto token = tokens.begin() + 1; token != end; ++token) {
        if (token->number && !token[-1].is("[*")) return;
        if (token->number) sides.push_back(token);
    }
    if (sides.size() == 2) statement.declared = size_of(*sides[0], *sides[1]);
    tokens.erase(tokens.begin(), end + 1);
}

/// OpenCV's `(cv::Mat_<float>(3, 5) << 1, 2 ...)` becomes `([1, 2 ...])`.
void bracket_comma_initializer(Statement& statement) {
    Tokens& tokens = statement.expression;
    const auto shift = find_mark(tokens.begin(), tokens.end(), "<");
    constexpr int type_length = 6;
    if (shift == tokens.end() || shift - tokens.begin() < type_length) return;
    auto type = shift - type_length;
    if (!type->text.starts_with("Mat") || !type[1].is("(") || !type[3].is(",") || !type[5].is(")")) return;
    statement.declared = size_of(type[2], type[4]);
    if (type - tokens.begin() >= 3 && type[-3].text == "cv") type -= 3;

    shift->text = "[";
    auto end = tokens.erase(type, shift);
    const int line = end->line;
    while (end != tokens.end() && !end->is(");"))
        end += std::max<std::ptrdiff_t>(scalar_group_length({end, tokens.end()}), 1);
    tokens.insert(end, {"]", line});
}

bool has_list(TokenSpan tokens) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].is("[{(") && scalar_group_length(tokens.subspan(at)) == 0) return true;
    }
    return false;
}

/// A lone `*` after the first number, or a lone, spaced `/ 16` at the end of a line, is for all of the weights.
void bracket_bare_rows(Tokens& tokens) {
    const auto is_only = [&](Place mark, Place from) {
        return mark != tokens.end() && find_mark(from, mark, mark->text) == mark &&
               find_mark(mark + 1, tokens.end(), mark->text) == tokens.end();
    };
    const auto times = find_mark(tokens.begin(), tokens.end(), "*");
    const auto numbers_before = std::count_if(tokens.begin(), times, [](const Token& token) { return token.number; });
    const bool has_factor =
        is_only(times, tokens.begin()) &&
        (numbers_before == 1 || (numbers_before == 2 && find_mark(tokens.begin(), times, "/") != times));
    const auto open = tokens.insert(has_factor ? times + 1 : tokens.begin(), {"[", 1});

    Tokens end = {{"]", tokens.back().line}};
    const auto slash = find_mark(open, tokens.end(), "/");
    if (is_only(slash, open) && (slash->spaced || slash[-1].is("\n,")) && slash + 1 != tokens.end() &&
        (slash + 2 == tokens.end() || slash[2].is("\n;"))) {
        end.insert(end.end(), slash, slash + 2);
        tokens.erase(slash, slash + 2);
    }
    tokens.insert(tokens.end(), end.begin(), end.end());
}

}  // namespace

Statement to_statement(Tokens tokens) {
    Statement statement{std::move(tokens)};
    Tokens& expression = statement.expression;
    if (!take_size_prefix(statement)) take_declaration(statement);
    bracket_comma_initializer(statement);
    statement.bracketed = has_list(expression);
    expression = with_standard_separators(std::move(expression), statement.bracketed);
    if (!statement.bracketed) bracket_bare_rows(expression);
    return statement;
}

}  // namespace filterdeck::kernel_syntax
