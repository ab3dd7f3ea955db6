#include "gpu/weights/band.hpp"

#include <climits>

#include "gpu/weights/fragments.hpp"
#include "gpu/weights/resample_taps.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int side = Band::side;

int first_source(const Band& band, Axis axis, int group) {
    return axis == Axis::x ? band.first_column(group) : band.lead + side * band.first_chunk(group);
}

Band place(Axis axis, const ResampleTaps& taps, int step) {
    const int results = static_cast<int>(taps.first.size());
    Band band{.lead = INT_MAX, .step = step};
    for (int result = 0; result < results; result += side) {
        band.lead = std::min(band.lead, taps.first[result] - band.advance(result / side));
    }
    for (int result = 0; result < results; ++result) {
        band.reach = std::max(band.reach, taps.first[result] + taps.count - first_source(band, axis, result / side));
    }
    // Two at least, so that enlargements share the kernel that is made for two.
    band.chunks = std::max(2, divide_up(band.reach, side));
    return band;
}

Band make_band(TableCache& tables, Axis axis, const ResampleTaps& taps, int step, double scale, bool precise) {
    Band band = place(axis, taps, step);
    const int results = static_cast<int>(taps.first.size());
    const auto in_order = [axis](int slot) { return axis == Axis::x ? quad_order(slot) : slot; };
    const bool groups_alike = step % ((axis == Axis::x ? 4 : side) << 16) == 0;
    std::vector<std::uint16_t> table;
    for (int group = 0; group < (groups_alike ? 1 : divide_up(results, side)); ++group) {
        for (int chunk = 0; chunk < band.chunks; ++chunk) {
            const int start = first_source(band, axis, group) + side * chunk;
            const WeightAt weight = [&](int index, int slot) -> float {
                const int result = group * side + in_order(index);
                if (result >= results) return 0;
                const int tap = start + in_order(slot) - taps.first[result];
                return tap >= 0 && tap < taps.count ? taps.weights[result * taps.count + tap] * scale : 0;
            };
            append_left_operand(table, Part::high, weight);
            if (precise) append_left_operand(table, Part::low, weight);
        }
    }
    band.operands = reinterpret_cast<const uint4*>(tables.upload(table));
    band.group_stride = groups_alike ? 0 : band.chunks * (precise ? 64 : 32);
    return band;
}

}  // namespace

Band convolution_band(TableCache& tables, Axis axis, const std::vector<float>& taps, bool precise) {
    return tables.find(table_key("convolution band", axis, precise, taps), [&] {
        ResampleTaps group;
        group.count = static_cast<int>(taps.size());
        for (int result = 0; result < side; ++result) {
            group.first.push_back(result - group.count / 2);
            group.weights.insert(group.weights.end(), taps.begin(), taps.end());
        }
        return make_band(tables, axis, group, side << 16, half_scale(taps), precise);
    });
}

Band resize_band(TableCache& tables, Axis axis, Interpolation method, int source_length, int target_length,
                 bool precise) {
    return tables.find(table_key("resize band", axis, precise, method, source_length, target_length), [&] {
        const auto step = static_cast<int>((std::int64_t{side} << 16) * source_length / target_length);
        return make_band(tables, axis, resample_taps(method, source_length, target_length), step, resize_band_scale,
                         precise);
    });
}

}  // namespace filterdeck::gpu
