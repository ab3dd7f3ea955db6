#pragma once

#include <cuda_fp16.h>

#include "gpu/device/finisher.cuh"

// Filtering on tensor cores. gpu/weights/fragments.hpp says which lane holds what.
namespace filterdeck::gpu {

/// sums (16 x 8) += a (16 x 16) * b (16 x 8), in halves with float sums.
__device__ __forceinline__ void multiply_add(float (&sums)[4], uint4 a, uint2 b) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
#else
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
#endif
}

__device__ __forceinline__ __half2 as_halves(std::uint32_t bits) {
    return __half2_raw{static_cast<unsigned short>(bits), static_cast<unsigned short>(bits >> 16)};
}

__device__ __forceinline__ std::uint32_t as_bits(__half2 halves) {
    return *reinterpret_cast<const std::uint32_t*>(&halves);
}

/// A byte's bits are those of a denormal half, so plain channels need no arithmetic. Products with alpha are scaled
/// to stay within a half's range.
inline constexpr SumUnits half_units{0x1p-24, 0x1p-19, 0x1p-11};

/// A quad as four halves a plane, in `half_units`.
template <Layout layout>
struct HalfQuad {
    static constexpr int count = planes_of(layout);
    uint2 planes[count];
    uint2 residues[count];  ///< What rounding took from colour times alpha.

    __device__ __forceinline__ HalfQuad(const Stored<layout>& stored, bool weighted) {
        if constexpr (layout == Layout::gray) {
            planes[0] = {__byte_perm(stored.words[0], 0, 0x4140), __byte_perm(stored.words[0], 0, 0x4342)};
        } else {
            const Quad quad = expand(stored);
            split(quad[0], quad[1], weighted, &uint2::x);
            split(quad[2], quad[3], weighted, &uint2::y);
        }
    }

private:
    __device__ __forceinline__ void split(Pixel first, Pixel second, bool weighted, unsigned uint2::*pair) {
        const std::uint32_t red_green = __byte_perm(first, second, 0x5410);
        const std::uint32_t blue_alpha = __byte_perm(first, second, 0x7632);
        planes[0].*pair = red_green & 0x00ff00ff;
        planes[1].*pair = __byte_perm(red_green, 0, 0x4341);
        planes[2].*pair = blue_alpha & 0x00ff00ff;
        if constexpr (layout == Layout::rgba) {
            const __half2 alpha_plus_1024 = as_halves(__byte_perm(blue_alpha, 0x64646464, 0x4341));
            const __half2 factor = __hfma2(alpha_plus_1024, __float2half2_rn(weighted ? 32.0F : 0.0F),
                                           __float2half2_rn(weighted ? -32768.0F : 1.0F));
#pragma unroll
            for (int plane = 0; plane < 3; ++plane) {
                const __half2 color = as_halves(planes[plane].*pair);
                const __half2 product = __hmul2_rn(color, factor);
                planes[plane].*pair = as_bits(product);
                residues[plane].*pair = as_bits(__hfma2(color, factor, __hneg2(product)));
            }
            planes[3].*pair = as_bits(__hfma2(alpha_plus_1024, __float2half2_rn(0x1p-11F), __float2half2_rn(-0.5F)));
        }
    }
};

}  // namespace filterdeck::gpu
