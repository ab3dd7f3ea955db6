#include "core/cpu/cubic.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

// Small enough that a turned tile's source stays in the cache.
constexpr Size tile_size = {32, 64};

/// Where a row of a tile samples the source: the pixel at or before each position, and the way to the next.
struct Positions {
    /// The `x` of a position behind the viewer.
    static constexpr int nowhere = -(1 << 30);
    int x[tile_size.width];
    int y[tile_size.width];
    float fraction_x[tile_size.width];
    float fraction_y[tile_size.width];
};

FILTERDECK_VECTORIZED void locate(const Warp op, Point first, Positions& positions) {
    const auto& m = op.to_source;
    const double rounding = op.method == Interpolation::nearest ? 0.5 : 0;
    const auto bounded = [](double value) { return std::min(std::max(value, -1e9), 1e9); };
    const auto mapped = [&](int row, int index) {
        return m[row] * (first.x + index) + (m[row + 1] * first.y + m[row + 2]);
    };
    const bool affine = m[6] == 0 && m[7] == 0 && m[8] == 1;
    for (int index = 0; index < tile_size.width; ++index) {
        const double scale = affine ? 1 : 1 / std::max(mapped(6, index), 1e-100);
        const double x = bounded(mapped(0, index) * scale + rounding);
        const double y = bounded(mapped(3, index) * scale + rounding);
        positions.x[index] = static_cast<int>(std::floor(x));
        positions.y[index] = static_cast<int>(std::floor(y));
        positions.fraction_x[index] = static_cast<float>(x - std::floor(x));
        positions.fraction_y[index] = static_cast<float>(y - std::floor(y));
    }
    for (int index = 0; !affine && index < tile_size.width; ++index) {
        if (mapped(6, index) <= 0) positions.x[index] = Positions::nowhere;
    }
}

/// The square of source pixels round each position, as words.
template <int Taps>
using Squares = std::uint32_t[Taps][Taps][tile_size.width];

template <int Channels>
std::uint32_t word_at(const std::uint8_t* row, int x) {
    const std::uint8_t* pixel = row + x * Channels;
    if constexpr (Channels == 4) return load<std::uint32_t>(pixel);
    return Channels == 3 ? load<std::uint16_t>(pixel) | pixel[2] << 16 : *pixel;
}

template <int Channels, int Taps>
void gather(const ImageView source, Border border, const Positions& positions, int width, Squares<Taps>& squares) {
    const std::uint32_t black = source.layout == Layout::rgba ? 0 : alpha_bits;
    for (int index = 0; index < width; ++index) {
        const int left = positions.x[index] - (Taps - 1) / 2;
        const int top = positions.y[index] - (Taps - 1) / 2;
        const auto fill = [&](const auto& read) {
            for (int y = 0; y < Taps; ++y) {
                for (int x = 0; x < Taps; ++x) squares[y][x][index] = read(x, y);
            }
        };
        const auto outside = [&] {
            return left <= -Taps || top <= -Taps || left >= source.width || top >= source.height;
        };
        if (left >= 0 && top >= 0 && left + Taps <= source.width && top + Taps <= source.height) {
            fill([&](int x, int y) { return word_at<Channels>(source.row(top + y), left + x); });
        } else if (border == Border::constant ? outside() : positions.x[index] == Positions::nowhere) {
            fill([black](int, int) { return black; });
        } else {
            int columns[Taps];
            int rows[Taps];
            for (int tap = 0; tap < Taps; ++tap) {
                columns[tap] = border_index(left + tap, source.width, border);
                rows[tap] = border_index(top + tap, source.height, border);
            }
            fill([&](int x, int y) {
                return columns[x] < 0 || rows[y] < 0 ? black : word_at<Channels>(source.row(rows[y]), columns[x]);
            });
        }
    }
}

/// The value between read(0) to read(Taps - 1), `fraction` of the way through the middle two.
template <int Taps, class Read>
float between(float fraction, const Read& read) {
    if constexpr (Taps == 2) return mix(read(0), read(1), fraction);
    const auto term = [&](int tap) { return cubic_weight(tap, fraction) * read(tap); };
    return term(0) + term(1) + term(2) + term(3);
}

/// Leaves each result in place of its square's first pixel.
template <int Taps, bool Weighted>
FILTERDECK_VECTORIZED void interpolate(const Positions& __restrict positions, Squares<Taps>& squares) {
    for (int index = 0; index < tile_size.width; ++index) {
        const auto sum = [&](int channel) {
            return between<Taps>(positions.fraction_y[index], [&](int y) {
                return between<Taps>(positions.fraction_x[index], [&](int x) {
                    const std::uint32_t word = squares[y][x][index];
                    return channel_of(word, channel) * (Weighted && channel < 3 ? channel_of(word, 3) : 1);
                });
            });
        };
        const float alpha = Weighted ? sum(3) : 255;
        const float scale = Weighted ? 1 / std::max(alpha, 0.25F) : 1;
        squares[0][0][index] = to_byte(sum(0) * scale) | to_byte(sum(1) * scale) << 8 | to_byte(sum(2) * scale) << 16 |
                               to_byte(alpha) << 24;
    }
}

template <int Channels, int Taps>
void warp_tile(const Warp& op, const Job& tile) {
    Positions positions;
    Squares<Taps> squares = {};
    const int width = tile.target.width;
    for (int y = 0; y < tile.target.height; ++y) {
        locate(op, {tile.origin.x, tile.origin.y + y}, positions);
        gather<Channels, Taps>(tile.source, op.border, positions, width, squares);
        if constexpr (Taps > 1) {
            tile.source.layout == Layout::rgba ? interpolate<Taps, true>(positions, squares)
                                               : interpolate<Taps, false>(positions, squares);
        }
        std::uint8_t* out = tile.target.row(y);
        for (int x = 0; x < width; ++x) std::memcpy(out + x * Channels, &squares[0][0][x], Channels);
    }
}

}  // namespace

void run(const Warp& op, const Job& job) {
    for_each_tile(job, tile_size, [&op](const Job& tile) {
        with_channels(tile.source.layout, [&](auto channels) {
            if (op.method == Interpolation::nearest) return warp_tile<channels, 1>(op, tile);
            if (op.method == Interpolation::linear) return warp_tile<channels, 2>(op, tile);
            return warp_tile<channels, 4>(op, tile);
        });
    });
}

}  // namespace filterdeck::cpu
