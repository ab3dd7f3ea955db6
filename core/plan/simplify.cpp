#include "core/plan/simplify.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/overloaded.hpp"

namespace filterdeck {
namespace {

/// How far the weights of another form may be off in all: a fiftieth of a level on the worst picture.
constexpr float tolerance = 0.02F / 255;

/// Kernels this small run at the speed of a copy as they are.
constexpr int largest_dense_side = 3;

bool changes_nothing(const PixelStep& step) {
    return std::visit(
        Overloaded{[](const Swizzle& swizzle) { return std::equal(swizzle.from, swizzle.from + 3, Swizzle{}.from); },
                   [](const Recolor& recolor) { return recolor.matrix == ColorMatrix{} && recolor.exponent == 1; },
                   [](const auto&) { return false; }},
        step);
}

bool all_equal(const std::vector<float>& weights, float value) {
    return std::all_of(weights.begin(), weights.end(), [value](float weight) { return weight == value; });
}

bool is_impulse(const Kernel& kernel) {
    return kernel.at(kernel.width / 2, kernel.height / 2) == 1 &&
           std::count(kernel.weights.begin(), kernel.weights.end(), 0.0F) == std::ssize(kernel.weights) - 1;
}

bool is_mean(const Convolve& op) {
    const std::vector<float>& weights = op.kernel.weights;
    return op.finish.bias == 0 && std::abs(weights[0] * static_cast<float>(weights.size()) - 1) < tolerance &&
           all_equal(weights, weights[0]);
}

/// An outer product is fixed by the row and the column through its largest weight.
std::optional<Separable> separated(const Convolve& op) {
    const Kernel& kernel = op.kernel;
    const auto largest = std::max_element(kernel.weights.begin(), kernel.weights.end(),
                                          [](float a, float b) { return std::abs(a) < std::abs(b); });
    if (*largest == 0) return std::nullopt;
    const int pivot_x = static_cast<int>(largest - kernel.weights.begin()) % kernel.width;

    Separable result{
        .row = {largest - pivot_x, largest - pivot_x + kernel.width}, .border = op.border, .finish = op.finish};
    float error = 0;
    for (int y = 0; y < kernel.height; ++y) {
        const float factor = result.column.emplace_back(kernel.at(pivot_x, y) / *largest);
        for (int x = 0; x < kernel.width; ++x) error += std::abs(kernel.at(x, y) - factor * result.row[x]);
        if (error > tolerance) return std::nullopt;
    }
    if (weights_by_alpha(result) != weights_by_alpha(op)) return std::nullopt;
    return result;
}

}  // namespace

bool is_identity(const Op& op, Layout layout) {
    return std::visit(
        Overloaded{[](const PixelProgram& program) {
                       return std::all_of(program.steps.begin(), program.steps.end(), changes_nothing);
                   },
                   [layout](const Composite& composite) {
                       const auto& [red, green, blue] = composite.channels;
                       return layout != Layout::rgba && composite.opacity == 1 && red && green && blue;
                   },
                   [](const WindowMean& mean) {
                       return mean.window == Size{1, 1};
                   },
                   [](const Convolve& convolve) { return convolve.finish.bias == 0 && is_impulse(convolve.kernel); },
                   [](const Separable& passes) {
                       const bool single = passes.row.size() == 1 && passes.column.size() == 1;
                       const bool unit = single ? passes.center + passes.row[0] * passes.column[0] == 1
                                                : passes.center == 1 && all_equal(passes.row, 0);
                       return unit && passes.finish.bias == 0;
                   },
                   [](const Pixelate& pixelate) { return pixelate.cell == 1; },
                   [](const Warp& warp) { return warp.to_source == Warp{}.to_source; },
                   [](const Orient& orient) { return orient == Orient{}; },
                   [](const auto& other) {
                       if constexpr (requires { other.radius; }) return other.radius == 0;
                       return false;
                   }},
        op);
}

Op fastest_form(Op op) {
    const auto* convolve = std::get_if<Convolve>(&op);
    if (!convolve) return op;
    const Size size{convolve->kernel.width, convolve->kernel.height};
    if (std::max(size.width, size.height) <= largest_dense_side) return op;
    if (is_mean(*convolve)) return WindowMean{size, convolve->border};
    if (auto passes = separated(*convolve)) return std::move(*passes);
    return op;
}

}  // namespace filterdeck
