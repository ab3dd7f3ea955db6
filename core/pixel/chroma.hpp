#pragma once

#include "core/pixel/color.hpp"

// Colours as vectors.
namespace filterdeck {

FILTERDECK_HOST_DEVICE Rgb operator-(Rgb a, Rgb b) {
    return {a.r - b.r, a.g - b.g, a.b - b.b};
}

FILTERDECK_HOST_DEVICE Rgb operator*(Rgb color, float factor) {
    return {color.r * factor, color.g * factor, color.b * factor};
}

FILTERDECK_HOST_DEVICE float dot(Rgb a, Rgb b) {
    return a.r * b.r + a.g * b.g + a.b * b.b;
}

FILTERDECK_HOST_DEVICE float length(Rgb color) {
    return sqrtf(dot(color, color));
}

FILTERDECK_HOST_DEVICE float greatest(Rgb color) {
    const float two = color.r > color.g ? color.r : color.g;
    return two > color.b ? two : color.b;
}

/// `value` to the power of 2^times.
FILTERDECK_HOST_DEVICE float squared(float value, int times) {
    for (int time = 0; time < times; ++time) value *= value;
    return value;
}

/// Below this, a colour's hue is mostly noise.
inline constexpr float least_screen_chroma = 16;

/// How a colour lies from the grey of its mean.
struct Hue {
    Rgb direction;  ///< Of length 1, or 0 for a grey.
    float chroma;

    FILTERDECK_HOST_DEVICE explicit Hue(Rgb color) {
        const float mean = (color.r + color.g + color.b) * (1.0F / 3);
        const Rgb offset = color - Rgb{mean, mean, mean};
        chroma = length(offset);
        direction = offset * (1 / clamp_to(chroma, 0.5F, 255));
    }

    /// 1 for the hue of skin and wood, a half for yellow, and 0 for green and blue.
    FILTERDECK_HOST_DEVICE float likeness_to_skin() const {
        return squared(clamp_to(dot(direction, {0.74F, -0.07F, -0.67F}), 0, 1), 2);
    }
};

}  // namespace filterdeck
