#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "tests/support/host_image.hpp"
#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

int fold(int position, int length, Border border) {
    if (position >= 0 && position < length) return position;
    if (border == Border::wrap) return (position % length + length) % length;
    if (border == Border::replicate || length == 1) return std::clamp(position, 0, length - 1);
    const int last = length - 1;
    return last - std::abs(std::abs(position) % (2 * last) - last);
}

Reference expect(const Custom& /*op*/, const Job& /*job*/, Rect /*area*/) {
    throw std::logic_error("compare custom code with the op that it imitates");
}

}  // namespace

void Expected::allow(const Expected& other) {
    for (int channel = 0; channel < 4; ++channel) {
        low[channel] = std::min(low[channel], other.low[channel]);
        high[channel] = std::max(high[channel], other.high[channel]);
    }
    any_color = any_color || other.any_color;
}

Pixel read(ImageView picture, int x, int y, Border border) {
    if (border == Border::constant && (x < 0 || y < 0 || x >= picture.width || y >= picture.height)) {
        return {0, 0, 0, picture.layout == Layout::rgba ? 0.0 : 255.0};
    }
    const Bytes bytes = pixel_at(picture, fold(x, picture.width, border), fold(y, picture.height, border));
    return {1.0 * bytes[0], 1.0 * bytes[1], 1.0 * bytes[2], 1.0 * bytes[3]};
}

Expected weighted_mean(Pixel sum, double total) {
    const double alpha = sum[3] / total;
    // A little over a half, since an alpha on the tie may round either way.
    if (alpha < 0.501) return {.exact = {0, 0, 0, alpha}, .any_color = true};
    return {{sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], alpha}};
}

Grid::Grid(ImageView picture, Rect area, Border border, bool weighted) : Grid(area) {
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            const Pixel pixel = read(picture, x, y, border);
            at(x, y) = weighted ? times_alpha(pixel) : pixel;
        }
    }
}

Reference reference_for(const Op& op, const Job& job, Rect area) {
    return std::visit([&](const auto& chosen) { return expect(chosen, job, area); }, op);
}

}  // namespace filterdeck::test
