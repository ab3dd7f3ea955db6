#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/parameter.hpp"

namespace filterdeck {

inline constexpr int max_declared_parameters = 32;

/// An argument of the user's function that has a default value.
struct Declaration {
    std::string name{};
    ParameterType type = ParameterType::number;  ///< flag, integer, number or color.
    Value default_value{};
    double minimum = 0;
    double maximum = 0;
    std::string help{};
    bool operator==(const Declaration&) const = default;
};

/// What `float3 filter(Sampler source, int x, int y, float time, float gain = 1 /* 0 to 4 */)` says.
struct Signature {
    int line = 0;
    bool writes_alpha = false;  ///< It returns a float4.
    bool takes_time = false;
    std::vector<Declaration> declarations{};
};

/// Needs no compiler. Throws a CodeError that calls the text `name`.
Signature read_signature(const std::string& name, std::string_view text);

}  // namespace filterdeck
