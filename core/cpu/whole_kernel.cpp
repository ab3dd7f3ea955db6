#include "core/cpu/whole_kernel.hpp"

#include <limits>

#include "core/cpu/float_rows.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

using Sum = std::int16_t;
using Sums = Sum __attribute__((vector_size(32)));
using BytePairs = std::uint16_t __attribute__((vector_size(32)));

constexpr int vectors_in_flight = 4;
constexpr int sums_in_flight = vectors_in_flight * sizeof(BytePairs);

struct WholeTap {
    std::ptrdiff_t offset;
    Sum weight;
};

/// Reads and writes up to the next multiple of `sums_in_flight`. Even and odd bytes are summed apart, which spares
/// shuffling them.
FILTERDECK_VECTORIZED void convolve_row(const std::uint8_t* pixels, std::span<const WholeTap> taps, Finish finish,
                                        int count, std::uint8_t* out) {
    const auto finished = [finish, bias = static_cast<Sum>(finish.bias)](Sums sums) {
        sums = (finish.absolute ? (sums < 0 ? -sums : sums) : sums) + bias;
        sums = sums > 0 ? sums : 0;
        return std::bit_cast<BytePairs>(sums < 255 ? sums : 255);
    };
    for (int first = 0; first < count; first += sums_in_flight) {
        Sums even[vectors_in_flight] = {};
        Sums odd[vectors_in_flight] = {};
        for (const WholeTap tap : taps) {
            for (int at = 0; at < vectors_in_flight; ++at) {
                const auto pairs = load<BytePairs>(pixels + tap.offset + first + at * sizeof(BytePairs));
                even[at] += tap.weight * std::bit_cast<Sums>(pairs & 255);
                odd[at] += tap.weight * std::bit_cast<Sums>(pairs >> 8);
            }
        }
        for (int at = 0; at < vectors_in_flight; ++at) {
            store(out + first + at * sizeof(BytePairs), finished(even[at]) | finished(odd[at]) << 8);
        }
    }
}

}  // namespace

bool has_whole_sums(const Convolve& op) {
    const auto is_whole = [](float value) { return value == std::rint(value); };
    float greatest = std::abs(op.finish.bias);
    for (const float weight : op.kernel.weights) greatest += 255 * std::abs(weight);
    return greatest <= std::numeric_limits<Sum>::max() && is_whole(op.finish.bias) &&
           std::all_of(op.kernel.weights.begin(), op.kernel.weights.end(), is_whole);
}

void convolve_whole(const Convolve& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) {
        thread_local BorderedReader reader;
        thread_local std::vector<WholeTap> taps;
        Rect area = footprint(tile, {op.kernel.width, op.kernel.height});
        const int channels = bytes_per_pixel(tile.source.layout);
        area.width += divide_up(round_up(tile.target.row_bytes(), sums_in_flight) - tile.target.row_bytes(), channels);
        const ImageView pixels = reader.read(tile.source, area, op.border);
        taps.clear();
        for (int y = 0; y < op.kernel.height; ++y) {
            for (int x = 0; x < op.kernel.width; ++x) {
                const auto weight = static_cast<Sum>(op.kernel.at(x, y));
                if (weight != 0) taps.push_back({y * pixels.pitch + x * channels, weight});
            }
        }
        thread_local Scratch<std::uint8_t> row_memory;
        std::uint8_t* row = row_memory.reserve(tile.target.row_bytes());
        for (int y = 0; y < tile.target.height; ++y) {
            convolve_row(pixels.row(y), taps, op.finish, tile.target.row_bytes(), row);
            std::copy_n(row, tile.target.row_bytes(), tile.target.row(y));
            keep_alpha(tile, y);
        }
    });
}

}  // namespace filterdeck::cpu
