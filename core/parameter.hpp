#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/kernel.hpp"
#include "core/pixel/steps.hpp"

namespace filterdeck {

/// A table with the path of the file that it was read from.
struct LutFile {
    std::string path;
    std::shared_ptr<const Lut> table;
    bool operator==(const LutFile&) const = default;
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
};

/// std::monostate is a parameter left unset, which only one without a default can be.
using Value = std::variant<std::monostate, bool, int, double, std::string, std::vector<double>, Kernel, LutFile>;

/// The one declaration that the panel, the command line, presets and the reference are made from.
struct Parameter {
    std::string_view name{};
    ParameterType type = ParameterType::number;
    std::string_view help{};  ///< One sentence; it says what unset means, if it can be.
    Value default_value{};
    double minimum = 0;  ///< Of an integer or a number.
    double maximum = 0;
    std::vector<std::string_view> choices{};
};

/// Reads a value as typed after `key=`. Throws a UsageError that gives the cause and what is valid.
Value parse_value(const Parameter& parameter, std::string_view text);

/// Unquoted text that parse_value reads back as the same value.
std::string format_value(const Value& value);

}  // namespace filterdeck
