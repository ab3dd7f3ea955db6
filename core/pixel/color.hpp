#pragma once

#include <cmath>

#include "core/host_device.hpp"

namespace filterdeck {

/// A colour on the 0 to 255 scale.
struct Rgb {
    float r = 0;
    float g = 0;
    float b = 0;
    bool operator==(const Rgb&) const = default;
};

/// The same with straight alpha, 255 being opaque.
struct Rgba {
    Rgb color;
    float alpha = 255;
    bool operator==(const Rgba&) const = default;
};

FILTERDECK_HOST_DEVICE float clamp_to(float value, float low, float high) {
#ifdef __CUDA_ARCH__
    return fminf(fmaxf(value, low), high);
#else
    // Unlike fminf, comparisons vectorise.
    value = value > low ? value : low;
    return value < high ? value : high;
#endif
}

/// The nearest of 0, 1 ... 255. Adding 2^23 leaves no bits for a fraction, and is far cheaper than a conversion.
FILTERDECK_HOST_DEVICE float quantize(float value) {
    constexpr float no_fraction = 8388608.0F;
    return (clamp_to(value, 0, 255) + no_fraction) - no_fraction;
}

FILTERDECK_HOST_DEVICE Rgb quantize(Rgb color) {
    return {quantize(color.r), quantize(color.g), quantize(color.b)};
}

FILTERDECK_HOST_DEVICE float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

FILTERDECK_HOST_DEVICE Rgb mix(Rgb from, Rgb to, float share) {
    return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

FILTERDECK_HOST_DEVICE float power(float base, float exponent) {
#ifdef __CUDA_ARCH__
    // Flushing denormals spares the two instructions a rescaling each.
    asm("{ lg2.approx.ftz.f32 %0, %0; mul.f32 %0, %0, %1; ex2.approx.ftz.f32 %0, %0; }" : "+f"(base) : "f"(exponent));
    return base;
#else
    return std::pow(base, exponent);
#endif
}

/// An affine map of colours: each row holds the weights of r, g and b, then an offset.
struct ColorMatrix {
    float rows[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};

    FILTERDECK_HOST_DEVICE float channel(int row, Rgb in) const {
        // Luma comes last, so that pixels with the same chroma share the rest of the sum.
        return rows[row][3] + rows[row][2] * in.b + rows[row][1] * in.g + rows[row][0] * in.r;
    }
    FILTERDECK_HOST_DEVICE Rgb operator()(Rgb in) const { return {channel(0, in), channel(1, in), channel(2, in)}; }
    bool operator==(const ColorMatrix&) const = default;
};

}  // namespace filterdeck
