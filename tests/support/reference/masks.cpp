#include <algorithm>
#include <cmath>

#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

/// For an ellipse: the value of its equation over the length of that equation's gradient.
double signed_distance(const Figure& figure, double x, double y) {
    const auto [left, top, width, height] = figure.bounds;
    const double across = std::max(left - x, x - left - width);
    const double down = std::max(top - y, y - top - height);
    const double to_box = across > 0 && down > 0 ? std::hypot(across, down) : std::max(across, down);
    if (figure.shape == Shape::rectangle) return to_box;

    const double a = width / 2.0;
    const double b = height / 2.0;
    const double u = (x - left - a) / a;
    const double v = (y - top - b) / b;
    const double radius = std::hypot(u, v);
    if (radius == 0) return -std::min(a, b);
    return std::max(to_box, (radius - 1) / std::hypot(u / radius / a, v / radius / b));
}

double share_covered(const Stencil& stencil, int x, int y) {
    double outside = HUGE_VAL;
    const auto distance = [&](const Figure& figure) { return signed_distance(figure, x + 0.5, y + 0.5); };
    for (const Figure& figure : stencil.covered) outside = std::min(outside, distance(figure));
    for (const Figure& figure : stencil.clear) outside = std::max(outside, -distance(figure));
    const double fade = std::clamp(outside / (stencil.feather + 0.5), 0.0, 1.0);
    return 1 - 3 * fade * fade + 2 * fade * fade * fade;
}

}  // namespace

Reference expect(const Blend& op, const Job& job, Rect /*area*/) {
    return [=](int x, int y) {
        const Pixel filtered = read(job.source, x, y);
        const Pixel plain = read(job.second, x, y);
        const double cover = share_covered(*op.stencil, x, y);
        const auto mixed = [&](double share) {
            Pixel sum = {};
            add(sum, share, times_alpha(filtered));
            add(sum, 1 - share, times_alpha(plain));
            return weighted_mean(sum, 1);
        };
        Expected expected = mixed(cover);
        if (cover == 0 || cover == 1) expected.tolerance = 0;
        // Where one pixel is far more opaque than the other, it magnifies the rounding of the cover.
        if (cover > 0 && cover < 1) {
            for (const double error : {-1e-4, 1e-4}) expected.allow(mixed(std::clamp(cover + error, 0.0, 1.0)));
        }
        return expected;
    };
}

}  // namespace filterdeck::test
