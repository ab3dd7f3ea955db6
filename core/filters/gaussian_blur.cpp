#include "core/kernels/generators.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

constexpr double usual_sigma = 3;
constexpr double max_sigma = 64;

/// A box of radius r spreads as far as a Gaussian of this times r.
constexpr double sigma_per_radius = 0.6;

void lower_gaussian_blur(const Filter& filter, Lowering& lowering) {
    const auto hiding = lowering.hiding_radius();
    const double automatic = hiding ? std::min(*hiding * sigma_per_radius, max_sigma) : usual_sigma;
    const std::vector<float> taps = gaussian_taps(filter.get_if_set<double>("sigma").value_or(automatic));
    lowering.apply(Separable{.row = taps, .column = taps, .border = filter.choice<Border>("border")});
}

}  // namespace

FilterType gaussian_blur() {
    return {
        .name = "gaussian-blur",
        .summary = "A smooth blur.",
        .parameters =
            {
                unset_by_default(number_parameter(
                    "sigma", usual_sigma, {0, max_sigma},
                    "The standard deviation in pixels. Unset is 3, or under a region enough to hide it.")),
                border_parameter(),
            },
        .lower = lower_gaussian_blur,
    };
}

}  // namespace filterdeck::filters
