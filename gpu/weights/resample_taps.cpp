#include "gpu/weights/resample_taps.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

#include "gpu/weights/fragments.hpp"

namespace filterdeck::gpu {
namespace {

double sinc(double x) {
    return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

int count_taps(Interpolation method, int source_length, int target_length) {
    switch (method) {
        case Interpolation::cubic: return 4;
        case Interpolation::lanczos: return 8;
        case Interpolation::area:
            // A target pixel starts at most this far into a source pixel.
            return divide_up(target_length - std::gcd(source_length, target_length) + source_length, target_length);
        default: return 2;
    }
}

double weight_at(Interpolation method, double distance) {
    switch (method) {
        case Interpolation::cubic: return cubic_weight(static_cast<float>(distance));
        case Interpolation::lanczos: return sinc(distance) * sinc(distance / 4);
        default: return 1 - distance;
    }
}

}  // namespace

TapPlacement::TapPlacement(Interpolation method, int source_length, int target_length)
    : count(count_taps(method, source_length, target_length)), step(2 * source_length), divisor(2 * target_length) {
    if (method == Interpolation::area) return;
    // The first pixel whose centre lies beyond the target's, less half the taps.
    offset = source_length + target_length;
    lead = count / 2;
}

ResampleTaps resample_taps(Interpolation method, int source_length, int target_length) {
    const TapPlacement placement(method, source_length, target_length);
    ResampleTaps taps;
    taps.count = placement.count;
    taps.weights.resize(static_cast<std::size_t>(taps.count) * target_length);
    for (int target = 0; target < target_length; ++target) {
        const auto weights = std::span(taps.weights).subspan(static_cast<std::size_t>(target) * taps.count, taps.count);
        taps.first.push_back(placement.first(target));
        if (method == Interpolation::area) {
            // In units of 1 / target_length of a source pixel, so that the overlaps are exact.
            const int start = target * source_length;
            for (int edge = taps.first.back() * target_length; float& weight : weights) {
                weight = std::max(0, std::min(edge + target_length, start + source_length) - std::max(edge, start));
                edge += target_length;
            }
        } else {
            const double center = (target + 0.5) * source_length / target_length - 0.5;
            for (int source = taps.first.back(); float& weight : weights) {
                weight = weight_at(method, std::abs(source++ - center));
            }
        }
        const double total = sum_of(weights);
        for (float& weight : weights) weight /= total;
    }
    return taps;
}

}  // namespace filterdeck::gpu
