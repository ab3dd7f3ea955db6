#include "core/custom/signature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/custom/diagnostic.hpp"
#include "core/custom/range_note.hpp"
#include "core/custom/tokens.hpp"
#include "core/text/mask_text.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view usual_form = "__device__ float3 filter(Sampler source, int x, int y, float time)";

/// Values travel as floats, which hold whole numbers up to this.
constexpr double max_declared_integer = 1 << 24;
constexpr double max_declared_number = 1e30;

struct Argument {
    std::vector<std::string_view> head{};  ///< Its type and name, without `const`.
    std::optional<std::string> initial{};  ///< What follows `=`, without blanks.
    std::string_view comment{};
    int line = 0;
};

/// From 0 to a few times the default.
Range range_around(double value, ParameterType type) {
    const double least_reach = type == ParameterType::integer ? 10 : 1;
    const double reach = std::abs(value) < 1 ? least_reach : std::max(least_reach, 4 * std::abs(value));
    return {value < 0 ? -reach : 0, reach};
}

std::optional<double> literal_number(std::string_view text) {
    if (text.ends_with('f') || text.ends_with('F')) text.remove_suffix(1);
    return parse_number(text);
}

/// `{r, g, b}` or `make_float3(r, g, b)`.
Value literal_color(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("{("), text.size()));
    std::vector<float> levels;
    for (const std::string_view word : split(text, "{}(),")) {
        const double unit = literal_number(word).value_or(-1);
        if (unit < 0 || unit > 1) return {};
        levels.push_back(static_cast<float>(std::round(255 * unit)));
    }
    return levels.size() == 3 ? Value(Rgba{{levels[0], levels[1], levels[2]}, 255}) : Value();
}

class SignatureReader {
public:
    SignatureReader(const std::string& name, std::string_view text) : name_(name), tokens_(code_tokens(text)) {}

    Signature read() {
        const std::vector<Argument> arguments = read_arguments(find_function());
        const auto is_plain = [&](std::size_t index, std::string_view type) {
            return index < arguments.size() && !arguments[index].initial &&
                   std::ranges::count(arguments[index].head, type) > 0;
        };
        const auto is_position = [&](std::size_t index) { return is_plain(index, "int") || is_plain(index, "float"); };
        if (!is_plain(0, "Sampler") || !is_position(1) || !is_position(2))
            fail(signature_.line, fmt::format("the arguments must start as in {}", usual_form));
        signature_.takes_time =
            is_plain(3, "float") && arguments[3].head.size() <= 2 && !read_range_note(arguments[3].comment).range;
        for (const Argument& argument : std::span(arguments).subspan(signature_.takes_time ? 4 : 3)) declare(argument);
        return std::move(signature_);
    }

private:
    [[noreturn]] void fail(int line, std::string message) const {
        throw CodeError(name_, {{line, std::move(message)}});
    }

    /// The index of the token after its opening parenthesis.
    std::size_t find_function() {
        std::string_view before[2];
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            const CodeToken& token = tokens_[index];
            if (token.kind == CodeToken::Kind::comment || token.text == "__device__") continue;
            if (token.text == "(" && before[1] == "filter") {
                signature_.line = token.line;
                signature_.writes_alpha = before[0] == "float4";
                if (signature_.writes_alpha || before[0] == "float3") return index + 1;
            }
            before[0] = std::exchange(before[1], token.text);
        }
        if (signature_.line > 0) fail(signature_.line, "filter must return a float3, or a float4 to set alpha");
        fail(0, fmt::format("there is no function called filter; write {}", usual_form));
    }

    /// A comment goes with the argument that it follows on a line; on a line of its own, with the next.
    std::vector<Argument> read_arguments(std::size_t index) const {
        std::vector<Argument> arguments;
        std::string_view comment_above;
        bool starts_argument = true;
        int depth = 1;
        for (int line = signature_.line; index < tokens_.size() && (depth > 0 || tokens_[index].line == line);) {
            const CodeToken& token = tokens_[index++];
            if (token.kind == CodeToken::Kind::comment) {
                std::string_view& comment =
                    token.line == line && !arguments.empty() ? arguments.back().comment : comment_above;
                if (comment.empty()) comment = token.text;
                continue;
            }
            line = token.line;
            if (depth == 0) continue;
            if (token.text == ";") break;
            depth += token.text == "(" || token.text == "{" ? 1 : token.text == ")" || token.text == "}" ? -1 : 0;
            if (depth == 0 || (depth == 1 && token.text == ",")) {
                starts_argument = true;
                continue;
            }
            if (std::exchange(starts_argument, false))
                arguments.push_back({.comment = std::exchange(comment_above, {}), .line = line});
            add_token(arguments.back(), token.text);
        }
        if (depth > 0) fail(signature_.line, "the arguments of filter lack their closing parenthesis");
        return arguments;
    }

    static void add_token(Argument& argument, std::string_view text) {
        if (argument.initial) {
            *argument.initial += text;
        } else if (text == "=") {
            argument.initial.emplace();
        } else if (text != "const") {
            argument.head.push_back(text);
        }
    }

    void declare(const Argument& argument) {
        if (argument.head.size() != 2 || !argument.initial)
            fail(argument.line, "a parameter needs a type, a name and a default, as in: float gain = 1");
        if (std::ssize(signature_.declarations) == max_declared_parameters)
            fail(argument.line, fmt::format("a filter has at most {} parameters", max_declared_parameters));
        Declaration declaration{.name = lowercase(argument.head[1])};
        check_name(declaration.name, argument.line);
        const RangeNote note = read_range_note(argument.comment);
        declaration.help = note.help.empty() ? "Declared in the file." : note.help;

        const std::string_view type = argument.head[0];
        const std::string& initial = *argument.initial;
        if (type == "bool") {
            declaration.type = ParameterType::flag;
            declaration.default_value = initial == "true" || initial == "1";
            if (initial != "true" && initial != "1" && initial != "false" && initial != "0")
                fail(argument.line, fmt::format("the default of {} must be true or false", declaration.name));
        } else if (type == "float3") {
            declaration.type = ParameterType::color;
            declaration.default_value = literal_color(initial);
            if (declaration.default_value == Value())
                fail(argument.line, declaration.name + " is a colour, so its default is {r, g, b}, each from 0 to 1");
        } else if (type == "int" || type == "float" || type == "double") {
            declaration.type = type == "int" ? ParameterType::integer : ParameterType::number;
            set_number(declaration, argument, note.range);
        } else {
            fail(argument.line, fmt::format("a parameter is a float, int, bool or float3, not {}", excerpt(type)));
        }
        signature_.declarations.push_back(std::move(declaration));
    }

    void check_name(const std::string& name, int line) const {
        if (!is_letter(name[0])) fail(line, "a parameter's name must start with a letter");
        if (name == "file" || std::ranges::count(mask_keys(), name) > 0)
            fail(line, fmt::format("the filter already has a key called {}; give the parameter another name", name));
        if (std::ranges::count(signature_.declarations, name, &Declaration::name) > 0)
            fail(line, fmt::format("two parameters are called {}, whatever their letter case", name));
    }

    void set_number(Declaration& declaration, const Argument& argument, std::optional<Range> noted) const {
        const bool whole = declaration.type == ParameterType::integer;
        const double limit = whole ? max_declared_integer : max_declared_number;
        const std::optional<double> value = literal_number(argument.initial.value_or(""));
        if (!value || std::abs(*value) > limit || (whole && *value != std::floor(*value))) {
            fail(argument.line, fmt::format("the default of {} must be a plain {}number, of at most {}",
                                            declaration.name, whole ? "whole " : "", limit));
        }
        Range range = noted.value_or(range_around(*value, declaration.type));
        if (whole) range = {std::ceil(range.minimum), std::floor(range.maximum)};
        if (*value < range.minimum || *value > range.maximum || range.minimum == range.maximum) {
            fail(argument.line, fmt::format("{} = {} needs a range that holds it and other values, not {} to {}",
                                            declaration.name, *value, range.minimum, range.maximum));
        }
        declaration.minimum = std::max(range.minimum, -limit);
        declaration.maximum = std::min(range.maximum, limit);
        declaration.default_value = whole ? Value(static_cast<int>(*value)) : Value(*value);
    }

    const std::string& name_;
    std::vector<CodeToken> tokens_;
    Signature signature_;
};

}  // namespace

Signature read_signature(const std::string& name, std::string_view text) {
    return SignatureReader(name, text).read();
}

}  // namespace filterdeck
