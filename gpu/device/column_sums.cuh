#pragma once

#include "gpu/device/access.cuh"

// The parts of a summed-area table: sums down columns, then along rows. They are unsigned, so the difference of two
// is exact even after they wrap round. With alpha, the colour planes hold colour times alpha.
namespace filterdeck::gpu {

/// Sums for the four columns of a quad.
template <Layout layout>
struct ColumnSums {
    static constexpr int planes = planes_of(layout);
    std::uint32_t sums[planes][4] = {};

    /// Adds a quad, or takes it away for a `sign` of -1.
    template <int sign = 1>
    __device__ __forceinline__ void add(const Stored<layout>& stored) {
        const Quad quad = expand(stored);
#pragma unroll
        for (int x = 0; x < 4; ++x) {
#pragma unroll
            for (int plane = 0; plane < planes; ++plane) {
                std::uint32_t& sum = sums[plane][x];
                if (planes == 4 && plane < 3) {
                    sum += sign * static_cast<int>(__dp4a(quad[x], quad[x] >> 24 << 8 * plane, 0U));
                } else {
                    // A dot product picks the byte and adds it in one instruction.
                    asm("dp4a.u32.s32 %0, %1, %2, %0;"
                        : "+r"(sum)
                        : "r"(quad[x]), "r"((sign > 0 ? 1U : 0xffU) << 8 * plane));
                }
            }
        }
    }

    /// Adds `rows` quads from `top` down.
    __device__ __forceinline__ void add_rows(const ImageView& view, const QuadReader<layout>& reader, int top, int rows,
                                             Border border) {
        constexpr int together = 6;
#pragma unroll 1
        for (int row = 0; row < rows; row += together) {
            Stored<layout> quads[together] = {};
            reader.load(view, top + row, rows - row, border, quads);
#pragma unroll
            for (int index = 0; index < together; ++index) add(quads[index]);
        }
    }

    /// Adds sums that store() wrote, times `sign`.
    __device__ __forceinline__ void add(const uint4* stored, std::size_t plane_stride, int sign) {
#pragma unroll
        for (int plane = 0; plane < planes; ++plane) {
            const uint4 quad = stored[plane * plane_stride];
            sums[plane][0] += sign * quad.x, sums[plane][1] += sign * quad.y;
            sums[plane][2] += sign * quad.z, sums[plane][3] += sign * quad.w;
        }
    }

    __device__ __forceinline__ void store(uint4* to, std::size_t plane_stride) const {
#pragma unroll
        for (int plane = 0; plane < planes; ++plane) {
            to[plane * plane_stride] = {sums[plane][0], sums[plane][1], sums[plane][2], sums[plane][3]};
        }
    }
};

__device__ __forceinline__ std::uint32_t warp_total(std::uint32_t value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(all_lanes, value);
#else
    for (int distance = warp_size / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(all_lanes, value, distance);
    return value;
#endif
}

/// Replaces each thread's values by the totals of the threads before it in a one-dimensional block.
/// It has one barrier, and another must pass before the next call with the same `warp_totals`.
template <int planes>
__device__ __forceinline__ void sum_earlier_threads(std::uint32_t (&values)[planes],
                                                    std::uint32_t (&warp_totals)[planes][warp_size]) {
    const int lane = threadIdx.x % warp_size;
    const int warp = threadIdx.x / warp_size;
#pragma unroll
    for (int plane = 0; plane < planes; ++plane) {
        std::uint32_t through_me = values[plane];
#pragma unroll
        for (int distance = 1; distance < warp_size; distance *= 2) {
            // The shuffle itself says whether there is such a lane.
            asm volatile(
                "{ .reg .pred exists; .reg .u32 earlier; shfl.sync.up.b32 earlier|exists, %0, %1, 0, -1;"
                "  @exists add.u32 %0, %0, earlier; }"
                : "+r"(through_me)
                : "r"(distance));
        }
        if (lane == warp_size - 1) warp_totals[plane][warp] = through_me;
        values[plane] = through_me - values[plane];
    }
    __syncthreads();
#pragma unroll
    for (int plane = 0; plane < planes; ++plane)
        values[plane] += warp_total(lane < warp ? warp_totals[plane][lane] : 0);
}

/// The mean of `1 / reciprocal` pixels from their sums.
template <int planes>
__device__ __forceinline__ Pixel mean_of(const float (&sums)[planes], float reciprocal) {
    const float color_scale = planes == 4 ? __fdividef(1, fmaxf(sums[planes - 1], 1)) : reciprocal;
    std::uint32_t bytes[planes];
#pragma unroll
    for (int plane = 0; plane < planes; ++plane) {
        bytes[plane] = __float_as_uint(fmaf(sums[plane], plane == 3 ? reciprocal : color_scale, byte_maker));
    }
    return pixel_of(bytes);
}

}  // namespace filterdeck::gpu
