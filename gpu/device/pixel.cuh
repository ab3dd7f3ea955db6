#pragma once

#include <cstdint>

#include "core/image.hpp"
#include "core/pixel/color.hpp"

// Pixels in registers. Whatever the layout in memory, kernels see RGBA words.
namespace filterdeck::gpu {

/// Red in the low byte, alpha in the high one.
using Pixel = std::uint32_t;
inline constexpr Pixel alpha_bits = 0xff000000;

/// The channels that filtering a layout must compute.
FILTERDECK_HOST_DEVICE constexpr int planes_of(Layout layout) {
    return layout == Layout::gray ? 1 : layout == Layout::rgba ? 4 : 3;
}

template <Layout layout>
inline constexpr Pixel constant_border = layout == Layout::rgba ? 0 : alpha_bits;

/// Four pixels of a row.
struct Quad {
    Pixel pixels[4];

    __device__ Pixel& operator[](int index) { return pixels[index]; }
    __device__ Pixel operator[](int index) const { return pixels[index]; }
};

/// A quad as memory holds it.
template <Layout layout>
struct alignas(bytes_per_pixel(layout) == 4 ? 16 : 4) Stored {
    std::uint32_t words[bytes_per_pixel(layout)];
};

template <Layout layout>
__device__ __forceinline__ Quad expand(const Stored<layout>& stored) {
    const auto& w = stored.words;
    if constexpr (layout == Layout::gray) {
        return {__byte_perm(w[0], ~0U, 0x4000), __byte_perm(w[0], ~0U, 0x4111), __byte_perm(w[0], ~0U, 0x4222),
                __byte_perm(w[0], ~0U, 0x4333)};
    } else if constexpr (layout == Layout::rgb) {
        return {w[0] | alpha_bits, __byte_perm(w[0], w[1], 0x0543) | alpha_bits,
                __byte_perm(w[1], w[2], 0x0432) | alpha_bits, __byte_perm(w[2], ~0U, 0x4321)};
    } else {
        return {w[0], w[1], w[2], w[3]};
    }
}

/// The low bytes of four words as one.
__device__ __forceinline__ std::uint32_t join_bytes(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                                    std::uint32_t d) {
    return __byte_perm(__byte_perm(a, b, 0x0040), __byte_perm(c, d, 0x0040), 0x5410);
}

template <Layout layout>
__device__ __forceinline__ Stored<layout> compress(const Quad& quad) {
    if constexpr (layout == Layout::gray) {
        return {join_bytes(quad[0], quad[1], quad[2], quad[3])};
    } else if constexpr (layout == Layout::rgb) {
        return {__byte_perm(quad[0], quad[1], 0x4210), __byte_perm(quad[1], quad[2], 0x5421),
                __byte_perm(quad[2], quad[3], 0x6542)};
    } else {
        return {quad[0], quad[1], quad[2], quad[3]};
    }
}

__device__ __forceinline__ std::uint32_t channel_of(Pixel pixel, int channel) {
    return __byte_perm(pixel, 0, 0x4440 + channel);
}

// Floats from 2^23 up have no fraction, so their low byte is an integer's. Going through them converts on the
// adder, at eight times the rate of the conversion unit.
inline constexpr float no_fraction = 8388608.0F;

__device__ __forceinline__ float float_channel(Pixel pixel, int channel) {
    return __uint_as_float(__byte_perm(pixel, __float_as_uint(no_fraction), 0x7440 + channel)) - no_fraction;
}

/// Added to a level from 0 to 255, it leaves the nearest byte in the low bits, and above it an opaque alpha.
inline constexpr float byte_maker = no_fraction + 0xff00;

/// `unit`, from 0 to 1, as a level plus byte_maker. NaN gives 0.
__device__ __forceinline__ std::uint32_t byte_of_unit(float unit) {
    return __float_as_uint(fmaf(__saturatef(unit), 255, byte_maker));
}

/// The same for a value on the 0 to 255 scale.
__device__ __forceinline__ std::uint32_t byte_of_level(float level) {
    return byte_of_unit(level * (1.0F / 255));
}

/// A pixel from one level plus byte_maker for each plane.
template <int planes>
__device__ __forceinline__ Pixel pixel_of(const std::uint32_t (&bytes)[planes]) {
    if constexpr (planes == 1) {
        return bytes[0];
    } else if constexpr (planes == 3) {
        return __byte_perm(__byte_perm(bytes[0], bytes[1], 0x0040), bytes[2], 0x5410);
    } else {
        return join_bytes(bytes[0], bytes[1], bytes[2], bytes[3]);
    }
}

__device__ __forceinline__ Pixel with_alpha_of(Pixel color, Pixel alpha) {
    return __byte_perm(color, alpha, 0x7210);
}

__device__ __forceinline__ Rgba to_rgba(Pixel pixel) {
    return {{float_channel(pixel, 0), float_channel(pixel, 1), float_channel(pixel, 2)}, float_channel(pixel, 3)};
}

__device__ __forceinline__ Pixel to_pixel(Rgb color) {
    return pixel_of({byte_of_level(color.r), byte_of_level(color.g), byte_of_level(color.b)});
}

__device__ __forceinline__ Pixel to_pixel(Rgba value) {
    return __byte_perm(to_pixel(value.color), byte_of_level(value.alpha), 0x4210);
}

}  // namespace filterdeck::gpu
