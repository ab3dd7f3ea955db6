#pragma once

#include "gpu/device/access.cuh"
#include "gpu/device/tensor.cuh"

namespace filterdeck::gpu {

/// What one warp of a block of `threads` does for 16 x 16 results. `fixed_chunks` is that of both bands, or 0.
template <Layout layout, bool precise, int fixed_chunks, int threads>
struct BandedPasses {
    static constexpr int planes = planes_of(layout);
    static constexpr int parts = precise ? 2 : 1;
    static constexpr int unrolled = fixed_chunks > 0 ? fixed_chunks : precise ? 2 : 4;
    static constexpr int ring_entry = planes * parts * threads;

    /// Filters 16 rows along x. `quads` is the lane's first quad of the tile.
    __device__ __forceinline__ static void along_x(const Stored<layout>* quads, int tile_pitch, const uint4* operands,
                                                   int chunks, bool weighted, uint4* entry) {
        float sums[planes][2][4] = {};
#pragma unroll unrolled
        for (int chunk = 0; chunk < chunks; ++chunk) {
            const uint4 high = operands[chunk * parts * warp_size];
            const uint4 low = operands[(chunk * parts + parts - 1) * warp_size];
#pragma unroll
            for (int half = 0; half < 2; ++half) {
                const Stored<layout> stored = quads[8 * half * tile_pitch + 4 * chunk];
                const HalfQuad<layout> quad(stored, weighted);
#pragma unroll
                for (int plane = 0; plane < planes; ++plane) {
                    multiply_add(sums[plane][half], high, quad.planes[plane]);
                    if (precise) multiply_add(sums[plane][half], low, quad.planes[plane]);
                    if (precise && planes == 4 && plane < 3)
                        multiply_add(sums[plane][half], high, quad.residues[plane]);
                }
            }
        }
#pragma unroll
        for (int plane = 0; plane < planes; ++plane) {
#pragma unroll
            for (int part = 0; part < parts; ++part) {
                auto& [upper, lower] = sums[plane];
                entry[(plane * parts + part) * threads] = {
                    take_halves(upper[0], upper[1]), take_halves(lower[0], lower[1]), take_halves(upper[2], upper[3]),
                    take_halves(lower[2], lower[3])};
            }
        }
    }

    /// Filters the ring, whose oldest entry is `slot`, along y. Gives two pairs of columns for each of two rows.
    __device__ __forceinline__ static void along_y(const uint4* ring, int slot, const uint4* operands, int chunks,
                                                   float (&sums)[planes][2][4]) {
#pragma unroll unrolled
        for (int chunk = 0; chunk < chunks; ++chunk) {
            const uint4 high = operands[chunk * parts * warp_size];
            const uint4 low = operands[(chunk * parts + parts - 1) * warp_size];
#pragma unroll
            for (int plane = 0; plane < planes; ++plane) {
                const auto add = [&](uint4 weights, uint4 rows) {
                    multiply_add(sums[plane][0], weights, {rows.x, rows.y});
                    multiply_add(sums[plane][1], weights, {rows.z, rows.w});
                };
                const uint4* rows = ring + slot * ring_entry + plane * parts * threads;
                add(high, rows[0]);
                if (precise) add(low, rows[0]);
                if (precise) add(high, rows[threads]);
            }
            if (++slot == chunks) slot = 0;
        }
    }

    template <Finisher::Extent extent>
    __device__ __forceinline__ static void finish(const ImageView& source, const QuadWriter<layout>& writer, Point at,
                                                  const Finisher& finisher, const float (&sums)[planes][2][4]) {
#pragma unroll
        for (int half = 0; half < 2; ++half) {
            const Point here{at.x, at.y + 8 * half};
            Quad quad{};
            if (extent != Finisher::plain) quad = expand(load_quad<layout>(source, here, Border::replicate));
#pragma unroll
            for (int x = 0; x < 4; ++x) {
                float pixel[planes];
#pragma unroll
                for (int plane = 0; plane < planes; ++plane) pixel[plane] = sums[plane][x / 2][2 * half + x % 2];
                quad[x] = finisher.pixel<extent>(pixel, quad[x]);
            }
            writer.store(here.y, quad);
        }
    }

private:
    /// Rounds two sums to halves, and leaves in them what the rounding lost.
    __device__ __forceinline__ static std::uint32_t take_halves(float& first, float& second) {
        const __half2 halves = __floats2half2_rn(first, second);
        first -= __low2float(halves);
        second -= __high2float(halves);
        return as_bits(halves);
    }
};

}  // namespace filterdeck::gpu
