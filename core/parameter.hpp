#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/border.hpp"
#include "core/kernel.hpp"
#include "core/pixel/steps.hpp"

namespace filterdeck {

/// A table with the path of the file that it was read from.
struct LutFile {
    std::string path;
    std::shared_ptr<const Lut> table;
    bool operator==(const LutFile&) const = default;
};

struct CustomCode;

/// A custom filter's text, with the path of its file or the name of its example. Set it with set_code.
struct CodeFile {
    std::string path;
    std::shared_ptr<const CustomCode> code;
    bool operator==(const CodeFile&) const = default;
};

/// Each type names the alternative of Value that it holds.
enum class ParameterType : std::uint8_t {
    flag,     ///< bool
    integer,  ///< int
    number,   ///< double
    choice,   ///< std::string, one of `choices`
    numbers,  ///< std::vector<double>
    kernel,   ///< Kernel
    picture,  ///< std::string: an INPUT, a colour, or `source`
    lut,      ///< LutFile
    color,    ///< Rgba
    code,     ///< CodeFile
};

/// std::monostate is a parameter left unset, which only one without a default can be.
using Value =
    std::variant<std::monostate, bool, int, double, std::string, std::vector<double>, Kernel, LutFile, Rgba, CodeFile>;

/// The one declaration that the panel, the command line, presets and the reference are made from.
struct Parameter {
    std::string_view name{};
    ParameterType type = ParameterType::number;
    std::string_view help{};  ///< One sentence; it says what unset means, if it can be.
    Value default_value{};
    double minimum = 0;  ///< Of an integer or a number.
    double maximum = 0;
    std::vector<std::string_view> choices{};
    double typical = 0;         ///< Where a slider starts for an integer or a number that is unset.
    std::vector<int> counts{};  ///< How many `numbers` there may be.
    bool required = false;      ///< The filter cannot run while it is unset; see core/filters/required.hpp.
    bool capturable = false;    ///< A picture that the window can take from the source.
};

struct Range {
    double minimum = 0;
    double maximum = 0;
};

Parameter flag_parameter(std::string_view name, std::string_view help);
Parameter integer_parameter(std::string_view name, int default_value, Range range, std::string_view help);
Parameter number_parameter(std::string_view name, double default_value, Range range, std::string_view help);

/// With no default, it also takes `auto`, which leaves it unset.
Parameter color_parameter(std::string_view name, std::optional<Rgba> default_value, std::string_view help);

/// The first choice is the default.
Parameter choice_parameter(std::string_view name, std::vector<std::string_view> choices, std::string_view help);

/// An integer or a number that is unset by default; the default that it had becomes its typical value.
Parameter unset_by_default(Parameter parameter);

/// `border`, whose choices are in the order of Border.
Parameter border_parameter(Border default_border = Border::replicate);

/// What the parameter takes, for people: "a whole number from 0 to 255".
std::string describe_values(const Parameter& parameter);

/// Reads a value as typed after `key=`. Throws a UsageError that gives the cause and what is valid.
Value parse_value(const Parameter& parameter, std::string_view text);

/// Unquoted text that parse_value reads back as the same value.
std::string format_value(const Value& value);

}  // namespace filterdeck
