#include "core/parameter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/custom/code.hpp"
#include "core/error.hpp"
#include "core/kernels/built_in.hpp"
#include "core/overloaded.hpp"
#include "core/text/color_text.hpp"
#include "core/text/cube_file.hpp"
#include "core/text/kernel_text.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

constexpr double max_listed_number = 1e9;

// Each reader gives std::monostate for text that is not valid.

Value read_flag(const std::string& word) {
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    return {};
}

Value read_number(const Parameter& parameter, std::string_view word) {
    const auto number = parse_number(word);
    if (!number || *number < parameter.minimum || *number > parameter.maximum) return {};
    if (parameter.type == ParameterType::number) return *number;
    return *number == std::floor(*number) ? Value(static_cast<int>(*number)) : Value();
}

Value read_choice(const Parameter& parameter, const std::string& word) {
    const bool listed = std::find(parameter.choices.begin(), parameter.choices.end(), word) != parameter.choices.end();
    return listed ? Value(word) : Value();
}

Value read_numbers(const Parameter& parameter, std::string_view text) {
    if (has_empty_item(text)) return {};
    std::vector<double> numbers;
    for (const std::string_view word : split(text, " \t\r\n,;[](){}")) {
        const auto number = parse_number(word);
        if (!number || std::abs(*number) > max_listed_number) return {};
        numbers.push_back(*number);
    }
    const auto& counts = parameter.counts;
    return std::find(counts.begin(), counts.end(), std::ssize(numbers)) != counts.end() ? Value(numbers) : Value();
}

Value read_picture(std::string_view text) {
    const bool bad_color = is_meant_as_color(text) && !parse_color(text);
    return text.empty() || bad_color ? Value() : Value(std::string(text));
}

bool takes_auto(const Parameter& parameter) {
    return parameter.type == ParameterType::color && std::holds_alternative<std::monostate>(parameter.default_value);
}

/// Also takes the digits as other programs write them: bare, or after 0x.
Value read_color(const std::string& word) {
    auto color = parse_color(word);
    if (!color && word.size() >= 6) color = parse_color('#' + word.substr(word.starts_with("0x") ? 2 : 0));
    return color ? Value(*color) : Value();
}

Value read_value(const Parameter& parameter, std::string_view text) {
    const std::string word = lowercase(trim(plain_punctuation(text)));
    switch (parameter.type) {
        case ParameterType::flag: return read_flag(word);
        case ParameterType::integer:
        case ParameterType::number: return read_number(parameter, word);
        case ParameterType::choice: return read_choice(parameter, word);
        case ParameterType::numbers: return read_numbers(parameter, word);
        case ParameterType::color: return read_color(word);
        case ParameterType::kernel: return parse_kernel(text).divided();
        case ParameterType::picture: return read_picture(text);
        case ParameterType::lut: return text.empty() ? Value() : Value(load_cube(std::string(text)));
        case ParameterType::code: return text.empty() ? Value() : Value(load_code(std::string(text)));
    }
    return {};
}

}  // namespace

Parameter flag_parameter(std::string_view name, std::string_view help) {
    return {name, ParameterType::flag, help, false};
}

Parameter integer_parameter(std::string_view name, int default_value, Range range, std::string_view help) {
    return {name, ParameterType::integer, help, default_value, range.minimum, range.maximum};
}

Parameter number_parameter(std::string_view name, double default_value, Range range, std::string_view help) {
    return {name, ParameterType::number, help, default_value, range.minimum, range.maximum};
}

Parameter color_parameter(std::string_view name, std::optional<Rgba> default_value, std::string_view help) {
    return {name, ParameterType::color, help, default_value ? Value(*default_value) : Value()};
}

Parameter choice_parameter(std::string_view name, std::vector<std::string_view> choices, std::string_view help) {
    Parameter parameter{name, ParameterType::choice, help, std::string(choices.front())};
    parameter.choices = std::move(choices);
    return parameter;
}

Parameter unset_by_default(Parameter parameter) {
    const Value& usual = parameter.default_value;
    parameter.typical = parameter.type == ParameterType::integer ? std::get<int>(usual) : std::get<double>(usual);
    parameter.default_value = std::monostate{};
    return parameter;
}

Parameter border_parameter(Border default_border) {
    Parameter border = choice_parameter("border", {"replicate", "reflect", "wrap", "constant"},
                                        "What lies beyond the picture's edge.");
    border.default_value = std::string(border.choices[static_cast<std::size_t>(default_border)]);
    return border;
}

std::string describe_values(const Parameter& parameter) {
    const auto& counts = parameter.counts;
    switch (parameter.type) {
        case ParameterType::flag: return "true or false";
        case ParameterType::integer:
            return fmt::format("a whole number from {} to {}", parameter.minimum, parameter.maximum);
        case ParameterType::number: return fmt::format("a number from {} to {}", parameter.minimum, parameter.maximum);
        case ParameterType::choice: return list_alternatives(parameter.choices);
        case ParameterType::numbers:
            return counts.size() == 1 ? fmt::format("{} numbers", counts[0])
                                      : fmt::format("{} or {} numbers", counts.front(), counts.back());
        case ParameterType::kernel: return "rows of numbers, or " + list_alternatives(built_in_kernel_names());
        case ParameterType::color:
            return fmt::format("a colour such as #00b140 or white{}", takes_auto(parameter) ? ", or auto" : "");
        case ParameterType::picture: return "an input, a colour such as #00b140 or white, or source";
        case ParameterType::lut: return "the path of a .cube file";
        case ParameterType::code: return "the path of a .cu file, or the example " + list_alternatives(example_names());
    }
    return {};
}

Value parse_value(const Parameter& parameter, std::string_view text) {
    if (takes_auto(parameter) && lowercase(trim(text)) == "auto") return {};
    Value value = read_value(parameter, text);
    if (std::holds_alternative<std::monostate>(value)) {
        throw UsageError(
            fmt::format("{} must be {}, not {}", parameter.name, describe_values(parameter), excerpt(text)));
    }
    return value;
}

std::string format_value(const Value& value) {
    const auto list = [](const std::vector<double>& numbers) {
        std::string text;
        for (const double number : numbers) text += fmt::format("{}{}", text.empty() ? "" : ",", number);
        return text;
    };
    return std::visit(
        Overloaded{list, [](std::monostate) { return std::string(); },
                   [](const Kernel& kernel) { return format_kernel(kernel, KernelStyle::one_line); },
                   [](Rgba color) { return format_color(color); }, [](const LutFile& lut) { return lut.path; },
                   [](const CodeFile& file) { return file.path; },
                   [](const auto& plain) { return fmt::format("{}", plain); }},
        value);
}

}  // namespace filterdeck
