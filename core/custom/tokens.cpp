#include "core/custom/tokens.hpp"

#include <algorithm>

#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

using TokenKind = CodeToken::Kind;

bool continues_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

/// A backslash joins the next line to this one.
std::size_t length_of_line(std::string_view text) {
    std::size_t end = text.find('\n');
    while (end != text.npos && text[end - 1] == '\\') end = text.find('\n', end + 1);
    return std::min(end, text.size());
}

std::size_t length_of_quoted(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

std::size_t length_of_number(std::string_view text) {
    const auto signs_exponent = [&](std::size_t at) {
        return (text[at] == '-' || text[at] == '+') && (text[at - 1] == 'e' || text[at - 1] == 'E');
    };
    std::size_t end = 1;
    while (end < text.size() && (continues_word(text[end]) || text[end] == '.' || signs_exponent(end))) ++end;
    return end;
}

CodeToken first_token(std::string_view text) {
    const auto token = [text](TokenKind kind, std::size_t length) { return CodeToken{kind, text.substr(0, length)}; };
    if (text.starts_with("//")) return token(TokenKind::comment, length_of_line(text));
    if (text.starts_with("/*")) return token(TokenKind::comment, std::min(text.find("*/", 2), text.size()) + 2);
    if (text[0] == '#') {
        const std::string_view line = text.substr(0, length_of_line(text));
        return token(TokenKind::directive, std::min({line.size(), line.find("//"), line.find("/*")}));
    }
    if (text[0] == '"' || text[0] == '\'') return token(TokenKind::quoted, length_of_quoted(text));
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
        return token(TokenKind::number, length_of_number(text));
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, continues_word) - text.begin());
    return word > 0 ? token(TokenKind::word, word) : token(TokenKind::mark, 1);
}

}  // namespace

std::vector<CodeToken> code_tokens(std::string_view text) {
    std::vector<CodeToken> tokens;
    for (int line = 1; !text.empty();) {
        std::string_view taken = text.substr(0, text.find_first_not_of(" \t\n\f"));
        if (taken.empty()) {
            taken = tokens.emplace_back(first_token(text)).text;
            tokens.back().line = line;
        }
        line += static_cast<int>(std::ranges::count(taken, '\n'));
        text.remove_prefix(taken.size());
    }
    return tokens;
}

}  // namespace filterdeck
