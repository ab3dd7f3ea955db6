#include "core/cpu/tiles.hpp"

#include <algorithm>
#include <opencv2/core/utility.hpp>

#include "core/cpu/simd.hpp"

namespace filterdeck::cpu {
namespace {

/// Fills `out` with pixels `first` up to `end` of row `y`; a negative `y` is the constant border.
template <int Channels>
void extend_row(ImageView picture, int y, int first, int end, Border border, std::uint8_t* out) {
    const std::uint32_t black = picture.layout == Layout::rgba ? 0 : alpha_bits;
    for (int x = first; x < end;) {
        const int column = y < 0 ? -1 : border_index(x, picture.width, border);
        std::uint8_t* to = out + (x - first) * Channels;
        if (column < 0) {
            std::memcpy(to, &black, Channels);
            ++x;
        } else if (column != x) {
            std::memcpy(to, picture.row(y) + column * Channels, Channels);
            ++x;
        } else {
            const int inside = std::min(end, picture.width) - x;
            std::copy_n(picture.row(y) + x * Channels, inside * Channels, to);
            x += inside;
        }
    }
}

}  // namespace

void for_each_tile(Size size, Size tile, const std::function<void(Rect)>& body) {
    const int columns = divide_up(size.width, tile.width);
    const int rows = divide_up(size.height, tile.height);
    cv::parallel_for_({0, columns * rows}, [&](const cv::Range& range) {
        for (int index = range.start; index < range.end; ++index) {
            const Rect whole{index % columns * tile.width, index / columns * tile.height, tile.width, tile.height};
            body(intersect(whole, Rect::of(size)));
        }
    });
}

void for_each_tile(const Job& job, Size tile, const std::function<void(const Job&)>& body) {
    for_each_tile(job.target.size(), tile, [&](Rect area) {
        body({job.source, job.target.part(area), {job.origin.x + area.x, job.origin.y + area.y}, job.second});
    });
}

Rect footprint(const Job& job, Size window) {
    return {job.origin.x - window.width / 2, job.origin.y - window.height / 2, job.target.width + window.width - 1,
            job.target.height + window.height - 1};
}

ImageView BorderedReader::read(ImageView picture, Rect area, Border border) {
    if (intersect(area, Rect::of(picture.size())) == area) return picture.part(area);
    const int pitch = area.width * bytes_per_pixel(picture.layout);
    const ImageView copy{copy_.reserve(static_cast<std::size_t>(pitch) * area.height), pitch, area.width, area.height,
                         picture.layout};
    with_channels(picture.layout, [&](auto channels) {
        for (int y = 0; y < area.height; ++y) {
            const int row = border_index(area.y + y, picture.height, border);
            extend_row<channels>(picture, row, area.x, area.x + area.width, border, copy.row(y));
        }
    });
    return copy;
}

void copy_rows(ImageView from, ImageView to) {
    for (int y = 0; y < to.height; ++y) std::copy_n(from.row(y), to.row_bytes(), to.row(y));
}

}  // namespace filterdeck::cpu
