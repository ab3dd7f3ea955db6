#pragma once

#include "core/ops.hpp"
#include "gpu/device/pixel.cuh"

namespace filterdeck::gpu {

/// What a kernel's sums hold for one level of colour, of colour times alpha, and of alpha, under a weight of 1.
struct SumUnits {
    double color = 1;
    double premultiplied = 1;
    double alpha = 1;

    constexpr SumUnits operator*(double scale) const { return {color * scale, premultiplied * scale, alpha * scale}; }
};

/// Turns weighted sums, one a plane, into a pixel.
struct Finisher {
    bool weighted = false;  ///< Colour was multiplied by alpha. Otherwise the last plane of rgba is ignored.
    bool absolute = false;
    float color_scale = 0;
    float alpha_scale = 0;
    float center = 0;
    float bias = 0;

    Finisher() = default;

    /// `gain` is the sum of the weights.
    constexpr Finisher(SumUnits units, bool by_alpha, double gain = 1, Finish finish = {}, float center_weight = 0)
        : weighted(by_alpha),
          absolute(finish.absolute),
          color_scale((by_alpha ? gain * units.alpha / units.premultiplied : 1 / units.color) / 255),
          alpha_scale(by_alpha ? 1 / (255 * gain * units.alpha) : 0),
          center(center_weight / 255),
          bias(finish.bias / 255) {}

    /// How much of this a kernel may need: each costs instructions.
    enum Extent { plain, with_absolute, with_center };

    /// Whether it needs neither the source nor a magnitude.
    template <Layout layout>
    __device__ bool is_plain() const {
        return center == 0 && !absolute && (layout != Layout::rgba || weighted);
    }

    /// `source` is the pixel under the kernel's anchor.
    template <Extent extent = with_absolute, int planes>
    __device__ __forceinline__ Pixel pixel(const float (&sums)[planes], Pixel source = 0) const {
        const bool by_alpha = planes == 4 && weighted;
        const float scale = by_alpha ? __fdividef(color_scale, sums[planes - 1]) : color_scale;
        std::uint32_t bytes[planes];
#pragma unroll
        for (int plane = 0; plane < (planes == 4 ? 3 : planes); ++plane) {
            const float sum =
                extent == with_center ? fmaf(float_channel(source, plane), center, sums[plane] * scale) : sums[plane];
            bytes[plane] = byte_of_unit(
                fmaf(extent != plain && absolute ? fabsf(sum) : sum, extent == with_center ? 1 : scale, bias));
        }
        if constexpr (planes == 4) bytes[3] = by_alpha ? byte_of_unit(sums[3] * alpha_scale) : source >> 24;
        return pixel_of(bytes);
    }
};

/// A pixel's planes as floats in `denormal_units`: colour, times alpha if `weighted`, and alpha.
/// An integer's bits are those of a denormal float, which the GPU multiplies at full speed, so nothing is converted.
inline constexpr SumUnits denormal_units{0x1p-149, 0x1p-149, 0x1p-149};

template <int planes>
__device__ __forceinline__ float denormal_plane(Pixel pixel, int plane, bool weighted) {
    const std::uint32_t level = channel_of(pixel, plane);
    return __uint_as_float(planes == 4 && plane < 3 ? level * (weighted ? pixel >> 24 : 1) : level);
}

}  // namespace filterdeck::gpu
