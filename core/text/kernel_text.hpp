#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/kernel.hpp"

namespace filterdeck {

/// The greatest magnitude of a weight: sums of such weights stay far within a float.
inline constexpr double max_weight = 1e15;

/// A kernel as it was typed, so that whole weights stay whole.
struct WrittenKernel {
    Kernel kernel{};
    std::optional<double> divisor{};  ///< From a factor for all weights, as in `[1 2 1] / 4`.

    /// Throws a UsageError if the divisor is 0, or so near it that a weight passes the limit.
    Kernel divided() const;
};

/// Reads a built-in's name, or rows of numbers as they come from a spreadsheet, a web page or source code.
/// Throws a UsageError that gives the cause and the place.
WrittenKernel parse_kernel(std::string_view text);

/// Its errors name the file.
WrittenKernel load_kernel(const std::string& path);

enum class KernelStyle : std::uint8_t {
    one_line,  ///< `[1 2 1; 2 4 2]`, or the name of a built-in.
    plain,     ///< A row a line, in columns.
    numpy,
    c,
};

/// Text that parse_kernel reads back as the same weights. With a divisor, that is written too.
std::string format_kernel(const Kernel& kernel, KernelStyle style, std::optional<double> divisor = {});

}  // namespace filterdeck
