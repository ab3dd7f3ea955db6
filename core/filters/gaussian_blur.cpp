#include "core/filters/hiding.hpp"
#include "core/kernels/generators.hpp"

namespace filterdeck::filters {
namespace {

constexpr double usual_sigma = 3;
constexpr double max_sigma = 64;

/// A box of radius r spreads as far as a Gaussian of this times r.
constexpr double sigma_per_radius = 0.6;

void lower_gaussian_blur(const Filter& filter, Lowering& lowering) {
    const auto blur = [&](double sigma) {
        const std::vector<float> taps = gaussian_taps(sigma);
        return Separable{.row = taps, .column = taps, .border = filter.choice<Border>("border")};
    };
    const auto sigma = filter.get_if_set<double>("sigma");
    const auto hiding = lowering.hiding_radius();
    if (sigma || !hiding) return lowering.apply(blur(sigma.value_or(usual_sigma)));
    apply_at_any_radius(lowering, *hiding, static_cast<int>(max_sigma / sigma_per_radius), Interpolation::linear,
                        [&](int radius) { return blur(radius * sigma_per_radius); });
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
                    "The standard deviation in pixels. Unset is 3, or under a mask enough to hide it.")),
                border_parameter(),
            },
        .strength = "sigma",
        .lower = lower_gaussian_blur,
    };
}

}  // namespace filterdeck::filters
