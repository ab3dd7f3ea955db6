#pragma once

#include "gpu/device/pixel.cuh"

namespace filterdeck::gpu {

/// A pixel's channels as the high bytes of four 16-bit keys, which the GPU compares two at a time.
/// What the low bytes hold cannot change which high byte wins.
struct Keys {
    std::uint32_t red_blue;
    std::uint32_t green_alpha;

    __device__ static Keys of(Pixel pixel) { return {pixel << 8, pixel}; }
    __device__ Pixel pixel() const { return __byte_perm(red_blue, green_alpha, 0x7351); }
};

__device__ __forceinline__ Keys least(Keys a, Keys b) {
    return {__vminu2(a.red_blue, b.red_blue), __vminu2(a.green_alpha, b.green_alpha)};
}

__device__ __forceinline__ Keys greatest(Keys a, Keys b) {
    return {__vmaxu2(a.red_blue, b.red_blue), __vmaxu2(a.green_alpha, b.green_alpha)};
}

}  // namespace filterdeck::gpu
