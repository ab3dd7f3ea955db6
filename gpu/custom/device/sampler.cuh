// How a custom filter reads the picture. FILTERDECK_BYTES is the size of a pixel.
#pragma once

#include "arguments.cuh"
#include "core/border.hpp"
#include "vectors.cuh"

using filterdeck::Border;

/// Gives channels from 0 to 1 at any position. Whole numbers read one pixel; with a float it interpolates.
class Sampler {
public:
    const int width;
    const int height;

    __device__ __forceinline__ Sampler(const filterdeck::custom::Task& task, unsigned opaque_bits)
        : width(task.width),
          height(task.height),
          data_(task.source),
          pitch_(task.source_pitch),
          outside_(opaque_bits) {}

    template <filterdeck::Scalar X, filterdeck::Scalar Y>
    __device__ __forceinline__ float3 operator()(X x, Y y, Border border = Border::replicate) const {
        const float4 pixel = rgba(x, y, border);
        return {pixel.x, pixel.y, pixel.z};
    }

    template <filterdeck::Scalar X, filterdeck::Scalar Y>
    __device__ __forceinline__ float4 rgba(X x, Y y, Border border = Border::replicate) const {
        if constexpr (requires { x % y; }) {
            const unsigned pixel = bits(static_cast<int>(x), static_cast<int>(y), border);
            return {channel(pixel, 0), channel(pixel, 1), channel(pixel, 2), channel(pixel, 3)};
        } else {
            return between(static_cast<float>(x), static_cast<float>(y), border);
        }
    }

    /// Red in the low byte, alpha in the high one.
    __device__ __forceinline__ unsigned bits(int x, int y, Border border = Border::replicate) const {
        const int column = index(x, width, border);
        const int line = index(y, height, border);
        if (border == Border::constant && (column | line) < 0) return outside_;
        const unsigned char* at = data_ + static_cast<long long>(line) * pitch_ + FILTERDECK_BYTES * column;
        // Not __ldg, which the compiler would repeat for each row that reads the pixel.
        __builtin_assume(__isGlobal(at));
        if constexpr (FILTERDECK_BYTES == 1) return at[0] * 0x010101U | outside_;
        if constexpr (FILTERDECK_BYTES == 3) return at[0] | at[1] << 8 | at[2] << 16 | outside_;
        if constexpr (FILTERDECK_BYTES == 4) return *reinterpret_cast<const unsigned*>(at);
    }

private:
    /// The usual border has no branch, so that a thread's rows share their indices and all loads fly together.
    __device__ __forceinline__ static int index(int position, int length, Border border) {
        if (border == Border::replicate) return ::min(::max(position, 0), length - 1);
        return filterdeck::border_index(position, length, border);
    }

    /// A byte under the exponent of 2^23 is a float, at several times the rate of the conversion unit.
    __device__ __forceinline__ static float channel(unsigned pixel, int number) {
        constexpr float step = 1.0F / 255;
        return fmaf(__uint_as_float(__byte_perm(pixel, 0x4b000000, 0x7440 + number)), step, -8388608.0F * step);
    }

    __device__ __forceinline__ float4 between(float x, float y, Border border) const {
        // NaN and infinity become numbers here.
        x = clamp(x, -1e9F, 1e9F);
        y = clamp(y, -1e9F, 1e9F);
        const int left = __float2int_rd(x);
        const int top = __float2int_rd(y);
        const auto along = [&](int line) {
            return mix(rgba(left, line, border), rgba(left + 1, line, border), x - left);
        };
        return mix(along(top), along(top + 1), y - top);
    }

    const unsigned char* data_;
    int pitch_;
    unsigned outside_;
};
