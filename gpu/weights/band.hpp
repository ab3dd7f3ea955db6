#pragma once

#include <cstdint>
#include <vector>

#include "core/ops.hpp"
#include "gpu/runtime/table_cache.hpp"

namespace filterdeck::gpu {

enum class Axis : std::uint8_t { x, y };

/// One axis of a separable filter or a resize as a banded matrix on the GPU. Each group of 16 results is a sum over
/// `chunks` runs of 16 source pixels, with one left operand a run.
struct Band {
    static constexpr int side = 16;

    const uint4* operands = nullptr;  ///< By group, chunk, part (if precise) and lane.
    int group_stride = 0;             ///< 0 where all groups have the same weights.
    int chunks = 0;
    int reach = 0;  ///< The pixels of those runs, from the first, that may have a weight.
    int lead = 0;   ///< The first source pixel that group 0 may need.
    int step = 0;   ///< Source pixels from one group to the next, in 16.16 fixed point.

    FILTERDECK_HOST_DEVICE int advance(int group) const {
        return static_cast<int>(static_cast<std::int64_t>(group) * step >> 16);
    }

    FILTERDECK_HOST_DEVICE int operand_count(int groups, int parts) const {
        return (groups - 1) * group_stride + chunks * parts * 32;
    }

    /// Along x, a group's runs start at a whole quad.
    FILTERDECK_HOST_DEVICE int first_column(int group) const { return (lead + advance(group)) & -4; }

    /// Along y, all groups share the runs that start at lead + 16 * chunk.
    FILTERDECK_HOST_DEVICE int first_chunk(int group) const { return advance(group) / side; }
};

/// Convolution with `taps`, multiplied by half_scale(taps). A precise band has each weight's high and low parts.
Band convolution_band(TableCache& tables, Axis axis, const std::vector<float>& taps, bool precise);

/// A resize, with weights multiplied by resize_band_scale.
Band resize_band(TableCache& tables, Axis axis, Interpolation method, int source_length, int target_length,
                 bool precise);
inline constexpr double resize_band_scale = 0x1p14;

}  // namespace filterdeck::gpu
