#include "library/channel_order.hpp"

#include <algorithm>

#include "core/is_one_of.hpp"
#include "core/overloaded.hpp"

namespace filterdeck::library {
namespace {

template <class Kind>
constexpr bool treats_channels_alike =
    is_one_of<Kind, Ramp, Blend, WindowMean, Convolve, Separable, Gradient, Median, Extreme, Bilateral, Pixelate,
              VariableBlur, Resize, Warp, Orient, Difference, Cut, Underlay>;

/// Moving bytes in registers costs next to nothing, and keeps the arithmetic exactly that of the other order.
void swap_red_and_blue(PixelProgram& program) {
    if (program.steps.empty()) return;
    program.steps.insert(program.steps.begin(), red_for_blue);
    program.steps.emplace_back(red_for_blue);
}

void swap_red_and_blue(Fill& fill) {
    std::swap(fill.color.color.r, fill.color.color.b);
}

void swap_red_and_blue(Composite& composite) {
    std::swap(composite.channels[0], composite.channels[2]);
}

template <class Kind>
concept Swappable = requires(Kind& op) { swap_red_and_blue(op); };

bool takes_either_order(const Op& op) {
    return std::visit([]<class Kind>(const Kind&) { return treats_channels_alike<Kind> || Swappable<Kind>; }, op);
}

}  // namespace

bool put_blue_first(Plan& plan) {
    if (!std::ranges::all_of(plan.steps, takes_either_order, &Step::op)) return false;
    for (Input& input : plan.inputs) swap_red_and_blue(input.program);
    for (Step& step : plan.steps)
        std::visit(Overloaded{[](Swappable auto& op) { swap_red_and_blue(op); }, [](auto&) {}}, step.op);
    return true;
}

}  // namespace filterdeck::library
