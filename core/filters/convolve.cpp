#include "core/filters/convolve.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "core/kernels/built_in.hpp"
#include "core/plan/lowering.hpp"
#include "core/plan/simplify.hpp"

namespace filterdeck {
namespace {

constexpr double max_divisor = 1e9;

double default_divisor(const Kernel& kernel) {
    const double sum = weight_sum(kernel);
    return sum == 0 ? 1 : sum;
}

void lower_convolve(const Filter& filter, Lowering& lowering) {
    lowering.apply(convolution_of(filter));
}

}  // namespace

double weight_sum(const Kernel& kernel) {
    double sum = 0;
    double magnitude = 0;
    for (const float weight : kernel.weights) {
        sum += weight;
        magnitude += std::abs(weight);
    }
    // Wide enough for weights that were printed with six digits.
    return std::abs(sum) <= 1e-5 * magnitude ? 0 : sum;
}

double effective_divisor(const Filter& convolve) {
    const auto divisor = convolve.get_if_set<double>("divisor");
    return divisor ? *divisor : default_divisor(convolve.get<Kernel>("kernel"));
}

Convolve convolution_of(const Filter& convolve) {
    return {WrittenKernel{convolve.get<Kernel>("kernel"), effective_divisor(convolve)}.divided(),
            convolve.choice<Border>("border"),
            {convolve.get<bool>("abs"), static_cast<float>(convolve.get<double>("bias"))}};
}

std::string describe_path(const Filter& convolve) {
    Op op;
    try {
        op = convolution_of(convolve);
    } catch (const UsageError& error) {
        return fmt::format("none: {}", error.what());
    }
    if (is_identity(op, Layout::rgbx)) return "skipped: it changes nothing";
    op = fastest_form(std::move(op));
    const auto& kernel = convolve.get<Kernel>("kernel");
    if (std::holds_alternative<WindowMean>(op)) return "box: the same cost at any size";
    if (std::holds_alternative<Separable>(op))
        return fmt::format("separable: {} + {} taps", kernel.width, kernel.height);
    return fmt::format("dense: {} x {} taps", kernel.width, kernel.height);
}

void set_kernel(Filter& convolve, const WrittenKernel& written, std::optional<double> also_divide_by) {
    Value divisor;
    if (also_divide_by || (written.divisor && *written.divisor != default_divisor(written.kernel))) {
        const double product = written.divisor.value_or(1) * also_divide_by.value_or(1);
        if (std::abs(product) > max_divisor) throw UsageError(fmt::format("the divisor is over {}", max_divisor));
        divisor = product;
    }
    convolve["kernel"] = written.kernel;
    convolve["divisor"] = divisor;
}

namespace filters {

FilterType convolve() {
    return {
        .name = "convolve",
        .summary = "Applies any kernel up to 63 x 63, as written, anchored at its middle.",
        .parameters =
            {
                {"kernel", ParameterType::kernel, "The weights.", *find_built_in_kernel("sharpen")},
                unset_by_default(number_parameter(
                    "divisor", 1, {-max_divisor, max_divisor},
                    "Divides the weighted sum. Unset is the sum of the weights, or 1 where that is zero.")),
                number_parameter("bias", 0, {-255, 255}, "Added last; 128 centres a zero-sum kernel on grey."),
                flag_parameter("abs", "Takes the magnitude of the sum before the bias."),
                border_parameter(),
            },
        .lower = lower_convolve,
    };
}

}  // namespace filters
}  // namespace filterdeck
