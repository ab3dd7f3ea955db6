#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

/// The weights of source pixels in a row or column, from `first` on.
template <class Weights>
struct Taps {
    int first = 0;
    int count = 0;
    Weights weights{};
};
using NearTaps = Taps<std::array<double, 8>>;
using AnyTaps = Taps<std::vector<double>>;

double weight_at(Interpolation method, double distance) {
    if (method == Interpolation::linear) return 1 - distance;
    if (method == Interpolation::cubic) {
        constexpr double a = -0.75;
        const double squared = distance * distance;
        return distance <= 1 ? (a + 2) * squared * distance - (a + 3) * squared + 1
                             : a * (squared * distance - 5 * squared + 8 * distance - 4);
    }
    const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); };
    return sinc(distance) * sinc(distance / 4);
}

NearTaps taps_around(Interpolation method, double position) {
    if (method == Interpolation::nearest) return {static_cast<int>(std::floor(position + 0.5)), 1, {1}};
    const int reach = method == Interpolation::linear ? 1 : method == Interpolation::cubic ? 2 : 4;
    NearTaps taps{static_cast<int>(std::floor(position)) + 1 - reach, 2 * reach};
    for (int tap = 0; tap < taps.count; ++tap)
        taps.weights[tap] = weight_at(method, std::abs(taps.first + tap - position));
    return taps;
}

AnyTaps resize_taps(Interpolation method, int source, int target, int pixel) {
    if (method == Interpolation::nearest) return {(2 * pixel + 1) * source / (2 * target), 1, {1}};
    if (method != Interpolation::area) {
        const NearTaps taps = taps_around(method, (pixel + 0.5) * source / target - 0.5);
        return {taps.first, taps.count, {taps.weights.begin(), taps.weights.end()}};
    }
    const double start = 1.0 * pixel * source / target;
    const double end = (pixel + 1.0) * source / target;
    AnyTaps taps{static_cast<int>(start)};
    for (int at = taps.first; at < end; ++at, ++taps.count) {
        taps.weights.push_back(std::min(at + 1.0, end) - std::max(at + 0.0, start));
    }
    return taps;
}

template <class Weights>
Expected sample(ImageView source, const Taps<Weights>& across, const Taps<Weights>& down, Border border) {
    Pixel sum = {};
    double total = 0;
    for (int y = 0; y < down.count; ++y) {
        for (int x = 0; x < across.count; ++x) {
            const double weight = across.weights[x] * down.weights[y];
            add(sum, weight, times_alpha(read(source, across.first + x, down.first + y, border)));
            total += weight;
        }
    }
    return weighted_mean(sum, total);
}

/// The ends of the range that a position may be off by, and between them the pixel centre where the slope changes.
std::array<NearTaps, 3> taps_within_reach(Interpolation method, double position) {
    constexpr double reach = 1.0 / 32;
    const double center = std::round(position);
    return {taps_around(method, position - reach), taps_around(method, position + reach),
            taps_around(method, std::abs(center - position) < reach ? center : position)};
}

}  // namespace

Reference expect(const Resize& op, const Job& job, Rect area) {
    std::vector<AnyTaps> across(area.width);
    std::vector<AnyTaps> down(area.height);
    for (int x = 0; x < area.width; ++x)
        across[x] = resize_taps(op.method, job.source.width, job.target.width, area.x + x);
    for (int y = 0; y < area.height; ++y)
        down[y] = resize_taps(op.method, job.source.height, job.target.height, area.y + y);
    return [=](int x, int y) {
        Expected expected = sample(job.source, across[x - area.x], down[y - area.y], Border::replicate);
        if (op.method == Interpolation::nearest) expected.tolerance = 0;
        return expected;
    };
}

Reference expect(const Warp& op, const Job& job, Rect /*area*/) {
    return [=](int x, int y) {
        const auto mapped = [&](int row) {
            return op.to_source[row] * x + op.to_source[row + 1] * y + op.to_source[row + 2];
        };
        if (mapped(6) <= 0) return weighted_mean(times_alpha(read(job.source, -1, -1, Border::constant)), 1);
        const double at_x = mapped(0) / mapped(6);
        const double at_y = mapped(3) / mapped(6);
        Expected expected = sample(job.source, taps_around(op.method, at_x), taps_around(op.method, at_y), op.border);
        const auto rows = taps_within_reach(op.method, at_y);
        for (const NearTaps& across : taps_within_reach(op.method, at_x)) {
            for (const NearTaps& down : rows) expected.allow(sample(job.source, across, down, op.border));
        }
        if (op.method == Interpolation::nearest) expected.tolerance = 0;
        return expected;
    };
}

Reference expect(const Orient& op, const Job& job, Rect /*area*/) {
    return [=](int x, int y) {
        if (op.flip_x) x = job.target.width - 1 - x;
        if (op.flip_y) y = job.target.height - 1 - y;
        return Expected{.exact = op.transpose ? read(job.source, y, x) : read(job.source, x, y), .tolerance = 0};
    };
}

}  // namespace filterdeck::test
