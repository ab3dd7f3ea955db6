#include "core/text/kernel_syntax/tokens.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::kernel_syntax {
namespace {

constexpr std::string_view mark_characters = "[]{}(),;:*/=<\t\n";
constexpr std::string_view word_enders = "[]{}(),;:*/=\t\n \"|#";
constexpr std::size_t none = std::string_view::npos;

/// Turns LaTeX's `\frac{a}{b}` into `(a/b)`.
void rewrite_fractions(std::string& text) {
    constexpr std::string_view command = "\\frac{";
    for (std::size_t start = 0; (start = text.find(command, start)) != none;) {
        const std::size_t middle = text.find('}', start);
        const std::size_t end = middle == none ? none : text.find('}', middle + 1);
        if (end == none || text[middle + 1] != '{') return;
        // Every piece keeps its length, so the text is never moved.
        const bool negative = start > 0 && text[start - 1] == '-';
        if (negative) text[start - 1] = ' ';
        text.replace(start, command.size(), negative ? "    (-" : "     (").replace(middle, 2, "/ ")[end] = ')';
        start = end;
    }
}

std::string with_plain_marks(std::string_view typed) {
    constexpr std::pair<std::string_view, std::string_view> spellings[] = {{"\r\n", "\n"},
                                                                           {"\r", "\n"},
                                                                           {" \u00d7", " *"},
                                                                           {"\u00d7", "x"},
                                                                           {"\u00b7", "*"},
                                                                           {"\u22c5", "*"},
                                                                           {"\u00f7", "/"},
                                                                           {"\\begin{bmatrix}", "["},
                                                                           {"\\end{bmatrix}", "]"},
                                                                           {"\\begin{pmatrix}", "["},
                                                                           {"\\end{pmatrix}", "]"},
                                                                           {"\\\\", ";"},
                                                                           {"\\ ", " "},
                                                                           {"\\cdot", "*"},
                                                                           {"\\times", "*"},
                                                                           {"&", ","}};
    std::string text = plain_punctuation(typed);
    for (const auto& [from, to] : spellings) replace_all(text, from, to);
    rewrite_fractions(text);
    return text;
}

/// `#N/A` and `#DIV/0!` are cells that a spreadsheet could not compute, not comments.
std::size_t failed_cell_length(std::string_view text) {
    for (const std::string_view error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
        if (text.starts_with(error)) return error.size();
    }
    return 0;
}

/// A table's rule, a title's underline or a Markdown fence.
bool is_decoration(std::string_view line) {
    if (line.starts_with("```")) return std::none_of(line.begin(), line.end(), is_digit);
    return (line.find("---") != none || line.find("===") != none) && line.find_first_not_of("-=+|: \t") == none;
}

class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : rest_(text) {}

    Tokens run() {
        while (!rest_.empty()) step();
        return std::move(tokens_);
    }

private:
    std::string_view rest_of_line() const { return rest_.substr(0, rest_.find('\n')); }

    void advance(std::size_t length) {
        line_ += static_cast<int>(std::count(rest_.begin(), rest_.begin() + length, '\n'));
        line_start_ = rest_[length - 1] == '\n';
        rest_.remove_prefix(length);
    }

    void skip(std::size_t length) {
        spaced_ = true;
        advance(length);
    }

    void emit(std::string_view text, std::size_t length) {
        tokens_.push_back({std::string(text), line_, std::exchange(spaced_, text == "\t"), parse_weight(text)});
        advance(length);
    }

    /// A spreadsheet quotes a number with a decimal comma; other quotes mean nothing.
    void read_quote() {
        const std::size_t end = rest_.find_first_not_of("+-,0123456789eE", 1);
        if (end == none || rest_[end] != '"') return skip(1);
        std::string number(rest_.substr(1, end - 1));
        replace_all(number, ",", ".");
        return parse_number(number) ? emit(number, end + 1) : skip(1);
    }

    void step() {
        const char first = rest_[0];
        const bool after_number = !tokens_.empty() && tokens_.back().number;
        if (line_start_ && is_decoration(rest_of_line())) return skip(rest_of_line().size());
        if (first == ' ' || first == '|') return skip(1);
        if (first == '"') return read_quote();
        if (const std::size_t length = failed_cell_length(rest_)) return emit(rest_.substr(0, length), length);
        if (first == '#' || rest_.starts_with("//")) return skip(rest_of_line().size());
        if (first == '%') {
            // After a number, it starts a comment only if words follow: "50 %" is not 50.
            const std::string_view line = rest_of_line();
            if (!after_number || std::any_of(line.begin(), line.end(), is_letter)) return skip(line.size());
            return emit(line, line.size());
        }
        if (rest_.starts_with("/*")) {
            const std::size_t end = rest_.find("*/", 2);
            if (end == none) throw UsageError("line " + std::to_string(line_) + ": the comment is not closed");
            return skip(end + 2);
        }
        if (rest_.starts_with("<<")) return emit("<", 2);
        if (first != '<' && mark_characters.find(first) != none) return emit(rest_.substr(0, 1), 1);

        std::size_t length = 1;
        while (length < rest_.size() && word_enders.find(rest_[length]) == none && rest_.substr(length, 2) != "<<")
            ++length;
        emit(rest_.substr(0, length), length);
    }

    std::string_view rest_;
    Tokens tokens_;
    int line_ = 1;
    bool line_start_ = true;
    bool spaced_ = false;
};

}  // namespace

bool Token::is_mark() const {
    return is(mark_characters);
}

Tokens tokenize(std::string_view text) {
    const std::string plain = with_plain_marks(text);
    return Tokenizer(plain).run();
}

std::optional<double> parse_weight(std::string_view word) {
    if (word.ends_with('f') || word.ends_with('F')) word.remove_suffix(1);
    return parse_number(word);
}

std::optional<Size> parse_size(std::string_view word) {
    const auto side = [](std::string_view digits) {
        const bool whole = digits.size() <= 6 && std::all_of(digits.begin(), digits.end(), is_digit);
        return whole ? static_cast<int>(parse_number(digits).value_or(0)) : 0;
    };
    const std::size_t cross = word.find_first_of("xX");
    const Size size{side(word.substr(0, cross)), side(cross == none ? word : word.substr(cross + 1))};
    return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

std::size_t scalar_group_length(TokenSpan tokens) {
    if (tokens.empty() || !tokens[0].is("(")) return 0;
    for (std::size_t at = 1; at + 1 < tokens.size() && tokens[at].number; at += 2) {
        if (tokens[at + 1].is(")")) return at + 2;
        if (!tokens[at + 1].is("*/")) break;
    }
    return 0;
}

}  // namespace filterdeck::kernel_syntax
