#include "tests/backend/kernels.hpp"

#include <cmath>
#include <numeric>

namespace filterdeck::test {
namespace {

float total(const std::vector<float>& weights) {
    return static_cast<float>(std::accumulate(weights.begin(), weights.end(), 0.0));
}

std::vector<float> scaled_to(float gain, std::vector<float> weights) {
    const float scale = gain / total(weights);
    for (float& weight : weights) weight *= scale;
    return weights;
}

std::vector<float> shifted_to(float gain, std::vector<float> weights) {
    const float shift = (gain - total(weights)) / static_cast<float>(weights.size());
    for (float& weight : weights) weight += shift;
    return weights;
}

}  // namespace

std::vector<float> random_weights(Weights kind, int count, Random& random) {
    const auto drawn = [count](auto draw) {
        std::vector<float> weights(count);
        for (float& weight : weights) weight = draw();
        return weights;
    };
    const auto within = [&](float least, float most) { return drawn([&] { return random.real(least, most); }); };
    // Keeps most sums of noise short of saturation.
    const float spread = 1.5F / std::sqrt(static_cast<float>(count));
    switch (kind) {
        case Weights::blur: return scaled_to(random.pick({1.0F, 1.0F, 0.6F, 1.7F}), within(0.01F, 1));
        case Weights::mixed: return shifted_to(1, within(-spread, spread));
        case Weights::zero_sum: return shifted_to(0, within(-spread, spread));
        case Weights::whole: return drawn([&] { return static_cast<float>(random.between(-3, 3)); });
        case Weights::huge: return within(-1e6F, 1e6F);
        case Weights::huge_blur: return within(1e3F, 1e6F);
        case Weights::tiny: return within(1e-10F, 1e-9F);
        case Weights::few:
            return scaled_to(1,
                             drawn([&, index = 0]() mutable { return index++ == 0 || random.one_in(6) ? 1.0F : 0; }));
        case Weights::steep: return scaled_to(1, drawn([&] { return std::pow(10.0F, random.real(-4, 0)); }));
        case Weights::zeros: break;
    }
    return std::vector<float>(count);
}

std::vector<float> bell(int taps) {
    std::vector<float> weights(taps);
    for (int tap = 0; tap < taps; ++tap) weights[tap] = std::exp(-18 * std::pow((tap + 0.5) / taps - 0.5, 2));
    return scaled_to(1, weights);
}

}  // namespace filterdeck::test
