#include "core/kernels/generators.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/angle.hpp"
#include "core/limits.hpp"

namespace filterdeck {
namespace {

int radius_within_limit(double reach) {
    constexpr int max_radius = max_kernel_side / 2;
    return static_cast<int>(std::clamp<double>(std::ceil(reach), 0, max_radius));
}

double bell(double squared_distance, double sigma) {
    return squared_distance == 0 ? 1 : std::exp(-squared_distance / (2 * sigma * sigma));
}

void normalize(std::vector<float>& weights) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (float& weight : weights) weight = static_cast<float>(weight / sum);
}

/// `weight` takes x and y from the middle.
template <class Weight>
Kernel sampled(int radius_x, int radius_y, Weight weight) {
    Kernel kernel{2 * radius_x + 1, 2 * radius_y + 1, {}};
    for (int y = -radius_y; y <= radius_y; ++y) {
        for (int x = -radius_x; x <= radius_x; ++x) kernel.weights.push_back(static_cast<float>(weight(x, y)));
    }
    normalize(kernel.weights);
    return kernel;
}

Kernel gaussian_within(int radius, double sigma) {
    return sampled(radius, radius, [sigma](int x, int y) { return bell(x * x + y * y, sigma); });
}

/// How much of a pixel lies inside an edge that is `distance` beyond its centre.
double coverage(double distance) {
    return std::clamp(distance + 0.5, 0.0, 1.0);
}

}  // namespace

std::vector<float> gaussian_taps(double sigma) {
    const int radius = static_cast<int>(std::ceil(3 * sigma));
    std::vector<float> taps(2 * radius + 1);
    for (int x = 0; x <= radius; ++x) taps[radius - x] = taps[radius + x] = static_cast<float>(bell(x * x, sigma));
    normalize(taps);
    return taps;
}

Kernel gaussian_kernel(double sigma) {
    return gaussian_within(radius_within_limit(3 * sigma), sigma);
}

Kernel difference_of_gaussians_kernel(double sigma, double wider_sigma) {
    const int radius = radius_within_limit(3 * std::max(sigma, wider_sigma));
    Kernel kernel = gaussian_within(radius, sigma);
    const Kernel wider = gaussian_within(radius, wider_sigma);
    for (std::size_t index = 0; index < wider.weights.size(); ++index) kernel.weights[index] -= wider.weights[index];
    return kernel;
}

Kernel disc_kernel(double radius) {
    radius = std::clamp(radius, 0.0, max_kernel_side / 2.0);
    const int reach = radius_within_limit(radius - 0.5);
    return sampled(reach, reach, [radius](int x, int y) { return coverage(radius - std::hypot(x, y)); });
}

Kernel motion_kernel(double length, double angle) {
    const double half = std::clamp<double>(length, 1, max_kernel_side) / 2;
    const Turn turn = turn_of(angle);
    const auto reach = [half](double share) { return radius_within_limit((half - 0.5) * std::abs(share)); };
    return sampled(reach(turn.cosine), reach(turn.sine), [&](int x, int y) {
        const double along = x * turn.cosine - y * turn.sine;
        const double across = x * turn.sine + y * turn.cosine;
        return coverage(half - std::abs(along)) * coverage(0.5 - std::abs(across));
    });
}

}  // namespace filterdeck
