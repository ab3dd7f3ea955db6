#include "core/cpu/float_rows.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

/// `pixels` are the three rows around the target's, one pixel wider on each side.
FILTERDECK_VECTORIZED void gradient_row(const ImageView pixels, float gain, std::uint8_t* __restrict out) {
    const int middle = bytes_per_pixel(pixels.layout);
    const int right = 2 * middle;
    const int count = pixels.row_bytes() - right;
    const std::uint8_t* above = pixels.row(0);
    const std::uint8_t* level = pixels.row(1);
    const std::uint8_t* below = pixels.row(2);
    for (int at = 0; at < count; ++at) {
        const int falling = below[at + right] - above[at];
        const int rising = above[at + right] - below[at];
        const float across = static_cast<std::int16_t>(falling + rising + 2 * (level[at + right] - level[at]));
        const float down = static_cast<std::int16_t>(falling - rising + 2 * (below[at + middle] - above[at + middle]));
        out[at] = to_byte(gain * std::sqrt(across * across + down * down));
    }
}

}  // namespace

void run(const Gradient& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) {
        thread_local BorderedReader reader;
        const ImageView pixels = reader.read(tile.source, footprint(tile, {3, 3}), op.border);
        for (int y = 0; y < tile.target.height; ++y) {
            gradient_row(pixels.part({0, y, pixels.width, 3}), op.gain, tile.target.row(y));
            keep_alpha(tile, y);
        }
    });
}

}  // namespace filterdeck::cpu
