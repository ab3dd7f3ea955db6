#pragma once

#include <optional>
#include <string>

#include "core/filter.hpp"
#include "core/ops.hpp"
#include "core/text/kernel_text.hpp"

// What an editor needs to know about a `convolve` filter.
namespace filterdeck {

/// The sum of the weights; exactly 0 where it is zero but for rounding.
double weight_sum(const Kernel& kernel);

/// The filter's `divisor` if it is set, else the sum of the weights, or 1 where that is zero.
double effective_divisor(const Filter& convolve);

/// The filter as an op, with its kernel divided. Throws a UsageError if the divisor is 0.
Convolve convolution_of(const Filter& convolve);

/// The path that the planner chooses, for people: "separable: 5 + 5 taps".
std::string describe_path(const Filter& convolve);

/// Sets `kernel` and `divisor`. A divisor in the kernel's text replaces the default one; `also_divide_by` does too,
/// and multiplies one in the text.
void set_kernel(Filter& convolve, const WrittenKernel& written, std::optional<double> also_divide_by = {});

}  // namespace filterdeck
