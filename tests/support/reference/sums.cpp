#include <algorithm>
#include <cmath>

#include "tests/support/host_image.hpp"
#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

/// Means of rectangles within an area. The sums are whole numbers below 2^53, so their differences are exact.
class Means {
public:
    Means(ImageView picture, Rect area, Border border) : sums_({area.x, area.y, area.width + 1, area.height + 1}) {
        for (int y = area.y; y < area.y + area.height; ++y) {
            Pixel row = {};
            for (int x = area.x; x < area.x + area.width; ++x) {
                add(row, 1, times_alpha(read(picture, x, y, border)));
                add(sums_.at(x + 1, y + 1) = sums_.at(x + 1, y), 1, row);
            }
        }
    }

    Expected of(Rect part) const {
        Pixel sum = sums_.at(part.x, part.y);
        add(sum, -1, sums_.at(part.x + part.width, part.y));
        add(sum, -1, sums_.at(part.x, part.y + part.height));
        add(sum, 1, sums_.at(part.x + part.width, part.y + part.height));
        return weighted_mean(sum, part.width * part.height);
    }

private:
    Grid sums_;
};

struct Totals {
    double sum = 0;
    double magnitude = 0;

    explicit Totals(const std::vector<float>& weights) {
        for (const double weight : weights) {
            sum += weight;
            magnitude += std::abs(weight);
        }
    }
    bool blurs() const { return sum > 0 && sum == magnitude; }
};

/// How a weighted sum becomes a pixel.
struct Finishing {
    Finish finish;
    bool weighted;
    double magnitude;  ///< The sum of the weights' magnitudes.

    Expected operator()(Pixel sum, double own_alpha) const {
        const Expected mean = weighted ? weighted_mean(sum, magnitude) : Expected{{sum[0], sum[1], sum[2], own_alpha}};
        // Huge weights that cancel leave the rounding error of single precision in view.
        const double error = weighted ? 0 : 255 * magnitude * 0x1p-21;
        Expected result = mean;
        for (int channel = 0; channel < 3; ++channel) {
            const double value = mean.exact[channel] * (weighted ? magnitude : 1);
            result.exact[channel] = (finish.absolute ? std::abs(value) : value) + finish.bias;
            result.low[channel] = result.exact[channel] - error;
            result.high[channel] = result.exact[channel] + error;
        }
        result.exact_alpha = !weighted;
        return result;
    }
};

Rect clipped(Rect area, const Job& job) {
    return intersect(area, Rect::of(job.source.size()));
}

}  // namespace

Reference expect(const WindowMean& op, const Job& job, Rect area) {
    return [op, means = Means(job.source, covered(area, op.window), op.border)](int x, int y) {
        return means.of(covered({x, y, 1, 1}, op.window));
    };
}

Reference expect(const Pixelate& op, const Job& job, Rect area) {
    const Rect cells = clipped(covered(area, {2 * op.cell, 2 * op.cell}), job);
    return [=, means = Means(job.source, cells, Border::replicate)](int x, int y) {
        return means.of(clipped({x - x % op.cell, y - y % op.cell, op.cell, op.cell}, job));
    };
}

Reference expect(const VariableBlur& op, const Job& job, Rect area) {
    const Rect reach = clipped(covered(area, {2 * op.radius + 1, 2 * op.radius + 1}), job);
    return [=, means = Means(job.source, reach, Border::replicate)](int x, int y) {
        const int side = 2 * static_cast<int>(std::lround(pixel_at(job.second, x, y)[0] / 255.0 * op.radius)) + 1;
        return means.of(clipped(covered({x, y, 1, 1}, {side, side}), job));
    };
}

Reference expect(const Convolve& op, const Job& job, Rect area) {
    const Size window{op.kernel.width, op.kernel.height};
    const Totals totals(op.kernel.weights);
    const Finishing finish{op.finish, totals.blurs(), totals.magnitude};
    return [=, pixels = Grid(job.source, covered(area, window), op.border, finish.weighted)](int x, int y) {
        const Rect under = covered({x, y, 1, 1}, window);
        Pixel sum = {};
        for (int row = 0; row < window.height; ++row) {
            for (int column = 0; column < window.width; ++column) {
                add(sum, op.kernel.at(column, row), pixels.at(under.x + column, under.y + row));
            }
        }
        return finish(sum, pixels.at(x, y)[3]);
    };
}

Reference expect(const Separable& op, const Job& job, Rect area) {
    const Size window{static_cast<int>(op.row.size()), static_cast<int>(op.column.size())};
    const Totals across(op.row);
    const Totals down(op.column);
    const Finishing finish{op.finish, op.center == 0 && across.blurs() && down.blurs(),
                           across.magnitude * down.magnitude + std::abs(op.center)};
    const Rect tall = covered(area, {1, window.height});
    Grid rows(tall);
    for (int y = tall.y; y < tall.y + tall.height; ++y) {
        const Grid pixels(job.source, covered({tall.x, y, tall.width, 1}, {window.width, 1}), op.border,
                          finish.weighted);
        for (int x = tall.x; x < tall.x + tall.width; ++x) {
            Pixel sum = {};
            for (int tap = 0; tap < window.width; ++tap)
                add(sum, op.row[tap], pixels.at(x + tap - window.width / 2, y));
            rows.at(x, y) = sum;
        }
    }
    return [=, rows = std::move(rows)](int x, int y) {
        const Pixel own = read(job.source, x, y);
        Pixel sum = {};
        for (int tap = 0; tap < window.height; ++tap) add(sum, op.column[tap], rows.at(x, y + tap - window.height / 2));
        add(sum, op.center, own);
        return finish(sum, own[3]);
    };
}

}  // namespace filterdeck::test
