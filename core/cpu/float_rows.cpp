#include "core/cpu/float_rows.hpp"

#include <algorithm>

#include "core/cpu/simd.hpp"

namespace filterdeck::cpu {
namespace {

using Float8 = float __attribute__((vector_size(32)));

// Eight sums at once keep both multipliers of a core busy.
constexpr int sums_in_flight = 8;
constexpr int values_in_flight = 8 * sums_in_flight;

}  // namespace

int RowRing::fitting_width(int rows, Layout layout) {
    constexpr int cached_values = 32768;
    const int values = std::clamp(cached_values / rows, 256, 1024);
    return round_up(values / bytes_per_pixel(layout), values_in_flight);
}

void RowRing::reset(int rows, int values) {
    rows_ = rows;
    // An odd number of cache lines, so that the rows do not compete for the same few sets.
    pitch_ = round_up(values, values_in_flight) + 16;
    data_ = memory_.reserve(static_cast<std::size_t>(pitch_) * rows);
}

FILTERDECK_VECTORIZED void to_floats(const std::uint8_t* __restrict bytes, int count, bool weighted,
                                     float* __restrict out) {
    for (int index = 0; index < count; ++index) out[index] = bytes[index];
    if (!weighted) return;
    for (int index = 0; index < count; index += 4) {
        const auto pixel = load<Float4>(out + index);
        Float4 weights = pixel[3] - Float4{};
        weights[3] = 1;
        store(out + index, pixel * weights);
    }
}

FILTERDECK_VECTORIZED void weighted_sum(std::span<const Tap> taps, int count, float* out) {
    for (int first = 0; first < count; first += values_in_flight) {
        Float8 sums[sums_in_flight] = {};
        for (const Tap& tap : taps) {
            const float* values = tap.values + first;
            for (int sum = 0; sum < sums_in_flight; ++sum) sums[sum] += tap.weight * load<Float8>(values + 8 * sum);
        }
        for (int sum = 0; sum < sums_in_flight; ++sum) store(out + first + 8 * sum, sums[sum]);
    }
}

FILTERDECK_VECTORIZED void unweight(float* sums, int count, float gain) {
    for (int index = 0; index < count; index += 4) {
        const auto sum = load<Float4>(sums + index);
        Float4 divisors = sum[3] - Float4{};
        divisors[3] = gain;
        store(sums + index, divisors > 0 ? sum / divisors * Float4{gain, gain, gain, 1} : Float4{});
    }
}

FILTERDECK_VECTORIZED void to_bytes(const float* __restrict values, int count, std::uint8_t* __restrict out) {
    for (int index = 0; index < count; ++index) out[index] = to_byte(values[index]);
}

void store_means(float* sums, ImageView target, int y) {
    if (target.layout == Layout::rgba) unweight(sums, target.row_bytes(), 1);
    to_bytes(sums, target.row_bytes(), target.row(y));
}

FILTERDECK_VECTORIZED void keep_alpha(const Job& job, int y) {
    if (bytes_per_pixel(job.target.layout) != 4) return;
    const std::uint8_t* __restrict in = job.source.row(job.origin.y + y) + 4 * job.origin.x;
    std::uint8_t* __restrict out = job.target.row(y);
    const int count = job.target.row_bytes();
    for (int at = 0; at < count; at += 4) {
        store(out + at, (load<std::uint32_t>(out + at) & ~alpha_bits) | (load<std::uint32_t>(in + at) & alpha_bits));
    }
}

}  // namespace filterdeck::cpu
