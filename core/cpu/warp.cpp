#include "core/cpu/cubic.hpp"
#include "core/cpu/float_rows.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

// Small enough that a turned tile's source stays in the cache.
constexpr Size tile_size = {128, 64};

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
    const auto bounded = [](double value) { return value > -1e9 ? (value < 1e9 ? value : 1e9) : -1e9; };
    for (int index = 0; index < tile_size.width; ++index) {
        const auto mapped = [&](int row) { return m[row] * (first.x + index) + (m[row + 1] * first.y + m[row + 2]); };
        const double scale = 1 / mapped(6);
        const double x = mapped(6) > 0 ? bounded(mapped(0) * scale + rounding) : Positions::nowhere;
        const double y = bounded(mapped(3) * scale + rounding);
        positions.x[index] = static_cast<int>(std::floor(x));
        positions.y[index] = static_cast<int>(std::floor(y));
        positions.fraction_x[index] = static_cast<float>(x - std::floor(x));
        positions.fraction_y[index] = static_cast<float>(y - std::floor(y));
    }
}

/// The weighted sum of read(x, y) over a square of `Taps` a side.
template <int Taps, class Read>
Float4 interpolate(float fraction_x, float fraction_y, const Read& read) {
    if constexpr (Taps == 1) {
        return read(0, 0);
    } else if constexpr (Taps == 2) {
        const auto row = [&](int y) { return read(0, y) + (read(1, y) - read(0, y)) * fraction_x; };
        return row(0) + (row(1) - row(0)) * fraction_y;
    } else {
        const Float4 across = cubic_weights(fraction_x);
        const Float4 down = cubic_weights(fraction_y);
        Float4 sum = {};
        for (int y = 0; y < 4; ++y) {
            sum += down[y] *
                   (across[0] * read(0, y) + across[1] * read(1, y) + across[2] * read(2, y) + across[3] * read(3, y));
        }
        return sum;
    }
}

template <int Channels, int Taps>
FILTERDECK_VECTORIZED void sample_row(const ImageView source, Border border, const Positions& positions, int width,
                                      float* out) {
    const bool weighted = Channels == 4 && source.layout == Layout::rgba;
    const Float4 black = {0, 0, 0, weighted ? 0.0F : 255.0F};
    const auto pixel = [&](int x, int y) {
        const Float4 value = __builtin_convertvector(load_pixel<Channels>(source.row(y) + x * Channels), Float4);
        return weighted ? value * Float4{value[3], value[3], value[3], 1} : value;
    };
    for (int index = 0; index < width; ++index) {
        const int left = positions.x[index] - (Taps - 1) / 2;
        const int top = positions.y[index] - (Taps - 1) / 2;
        const auto sample = [&](const auto& read) {
            return interpolate<Taps>(positions.fraction_x[index], positions.fraction_y[index], read);
        };
        const bool outside = left <= -Taps || top <= -Taps || left >= source.width || top >= source.height;
        Float4 value = black;
        if (left >= 0 && top >= 0 && left + Taps <= source.width && top + Taps <= source.height) {
            value = sample([&](int x, int y) { return pixel(left + x, top + y); });
        } else if (border == Border::constant ? !outside : positions.x[index] != Positions::nowhere) {
            int columns[Taps];
            int rows[Taps];
            for (int tap = 0; tap < Taps; ++tap) {
                columns[tap] = border_index(left + tap, source.width, border);
                rows[tap] = border_index(top + tap, source.height, border);
            }
            value = sample(
                [&](int x, int y) { return columns[x] < 0 || rows[y] < 0 ? black : pixel(columns[x], rows[y]); });
        }
        store(out + index * Channels, value);
    }
}

template <int Taps>
void warp_tile(const Warp& op, const Job& tile) {
    Positions positions;
    float values[4 * tile_size.width];
    for (int y = 0; y < tile.target.height; ++y) {
        locate(op, {tile.origin.x, tile.origin.y + y}, positions);
        with_channels(tile.source.layout, [&](auto channels) {
            sample_row<channels, Taps>(tile.source, op.border, positions, tile.target.width, values);
        });
        store_means(values, tile.target, y);
    }
}

}  // namespace

void run(const Warp& op, const Job& job) {
    for_each_tile(job, tile_size, [&op](const Job& tile) {
        if (op.method == Interpolation::nearest) return warp_tile<1>(op, tile);
        if (op.method == Interpolation::linear) return warp_tile<2>(op, tile);
        return warp_tile<4>(op, tile);
    });
}

}  // namespace filterdeck::cpu
