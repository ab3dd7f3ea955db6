// The ops that look at a pixel's neighbours and are not weighted sums.
#include <algorithm>
#include <cmath>

#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

Grid surroundings(const Job& job, Rect area, int radius, Border border = Border::replicate) {
    return {job.source, covered(area, {2 * radius + 1, 2 * radius + 1}), border, false};
}

/// Each channel's value that has `rank` values of the square before it in order.
Reference ranked(const Job& job, Rect area, int radius, int rank) {
    return [=, pixels = surroundings(job, area, radius)](int x, int y) {
        std::uint16_t counts[4][256] = {};
        for (int dy = -radius; dy <= radius; ++dy) {
            for (int dx = -radius; dx <= radius; ++dx) {
                const Pixel& pixel = pixels.at(x + dx, y + dy);
                for (int channel = 0; channel < 4; ++channel) ++counts[channel][static_cast<int>(pixel[channel])];
            }
        }
        Pixel result = {};
        for (int channel = 0; channel < 4; ++channel) {
            int value = 0;
            for (int seen = counts[channel][0]; seen <= rank;) seen += counts[channel][++value];
            result[channel] = value;
        }
        return Expected{.exact = result, .tolerance = 0};
    };
}

}  // namespace

Reference expect(const Median& op, const Job& job, Rect area) {
    const int side = 2 * op.radius + 1;
    return ranked(job, area, op.radius, side * side / 2);
}

Reference expect(const Extreme& op, const Job& job, Rect area) {
    const int side = 2 * op.radius + 1;
    return ranked(job, area, op.radius, op.greatest ? side * side - 1 : 0);
}

Reference expect(const Gradient& op, const Job& job, Rect area) {
    return [=, pixels = surroundings(job, area, 1, op.border)](int x, int y) {
        Pixel across = {};
        Pixel down = {};
        for (int dy = -1; dy <= 1; ++dy) {
            for (int dx = -1; dx <= 1; ++dx) {
                add(across, dx * (2 - std::abs(dy)), pixels.at(x + dx, y + dy));
                add(down, dy * (2 - std::abs(dx)), pixels.at(x + dx, y + dy));
            }
        }
        const auto magnitude = [&](int at) {
            return op.gain * std::sqrt(across[at] * across[at] + down[at] * down[at]);
        };
        return Expected{.exact = {magnitude(0), magnitude(1), magnitude(2), pixels.at(x, y)[3]}, .exact_alpha = true};
    };
}

Reference expect(const Bilateral& op, const Job& job, Rect area) {
    const int colors = job.source.layout == Layout::gray ? 1 : 3;
    return [=, pixels = surroundings(job, area, op.radius)](int x, int y) {
        const Pixel& center = pixels.at(x, y);
        if (center[3] == 0) return Expected{.exact = center, .exact_alpha = true, .any_color = true};
        Pixel sum = {};
        for (int dy = -op.radius; dy <= op.radius; ++dy) {
            for (int dx = -op.radius; dx <= op.radius; ++dx) {
                if (dx * dx + dy * dy > op.radius * op.radius) continue;
                const Pixel& other = pixels.at(x + dx, y + dy);
                double difference = 0;
                for (int color = 0; color < colors; ++color) difference += std::abs(other[color] - center[color]);
                const double exponent = difference * difference / (2.0 * op.sigma_color * op.sigma_color) +
                                        (dx * dx + dy * dy) / (2.0 * op.sigma_space * op.sigma_space);
                add(sum, std::exp(-std::min(exponent, 200.0)), times_alpha(other));
            }
        }
        return Expected{.exact = {sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], center[3]}, .exact_alpha = true};
    };
}

}  // namespace filterdeck::test
