#pragma once

#include "core/frame.hpp"
#include "core/pixel/color.hpp"

namespace filterdeck {

/// SDR white in cd/m2 within an HDR picture (ITU-R BT.2408), and the peak that is mapped to SDR's own.
inline constexpr float reference_white = 203;
inline constexpr float hdr_peak = 1000;

/// SMPTE ST 2084: a signal of 0 to 1 to cd/m2.
FILTERDECK_HOST_DEVICE float pq_to_light(float signal) {
    const float root = power(signal, 1 / 78.84375F);
    return 10000 * power(clamp_to(root - 0.8359375F, 0, 1) / (18.8515625F - 18.6875F * root), 1 / 0.1593017578125F);
}

/// ITU-R BT.2100: an HLG signal of 0 to 1 to scene light of 0 to 1.
FILTERDECK_HOST_DEVICE float hlg_to_scene(float signal) {
    return signal <= 0.5F ? signal * signal / 3 : (expf((signal - 0.55991073F) / 0.17883277F) + 0.28466892F) / 12;
}

FILTERDECK_HOST_DEVICE Rgb hdr_to_light(Rgb coded, Transfer transfer) {
    const auto decode = [transfer](float value) {
        const float signal = clamp_to(value * (1.0F / 255), 0, 1);
        return transfer == Transfer::pq ? pq_to_light(signal) : hlg_to_scene(signal);
    };
    const Rgb light = {decode(coded.r), decode(coded.g), decode(coded.b)};
    if (transfer == Transfer::pq) return light;
    const float gain = hdr_peak * power(0.2627F * light.r + 0.678F * light.g + 0.0593F * light.b, 0.2F);
    return {light.r * gain, light.g * gain, light.b * gain};
}

/// Leaves light below the knee alone, and rolls the rest off smoothly so that the HDR peak lands on 1.
FILTERDECK_HOST_DEVICE float highlight_gain(float brightest) {
    constexpr float knee = 0.5F;
    constexpr float softness = 1 / (1 - knee) - 1 / (hdr_peak / reference_white - knee);
    const float excess = brightest - knee;
    return excess > 0 ? clamp_to(knee + excess / (1 + softness * excess), 0, 1) / brightest : 1;
}

/// From HDR with BT.2020 primaries to BT.709 for a gamma 2.4 display, both on the 0 to 255 scale.
FILTERDECK_HOST_DEVICE Rgb tone_map(Rgb coded, Transfer transfer) {
    const Rgb wide = hdr_to_light(coded, transfer);
    constexpr float unit = 1 / reference_white;
    const Rgb light = {unit * (1.6605F * wide.r - 0.5876F * wide.g - 0.0728F * wide.b),
                       unit * (-0.1246F * wide.r + 1.1329F * wide.g - 0.0083F * wide.b),
                       unit * (-0.0182F * wide.r - 0.1006F * wide.g + 1.1187F * wide.b)};
    // One gain for the three channels keeps the hue.
    const float gain = highlight_gain(fmaxf(light.r, fmaxf(light.g, light.b)));
    const auto encode = [gain](float value) { return 255 * power(clamp_to(value * gain, 0, 1), 1 / 2.4F); };
    return {encode(light.r), encode(light.g), encode(light.b)};
}

}  // namespace filterdeck
