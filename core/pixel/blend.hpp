#pragma once

#include "core/pixel/color.hpp"

namespace filterdeck {

/// The chosen channels are the source over the background by alpha and opacity; the others are the background's.
struct Composite {
    bool channels[3] = {true, true, true};
    float opacity = 1;

    FILTERDECK_HOST_DEVICE Rgba operator()(Rgba source, Rgba background) const {
        const float cover = source.alpha * opacity;
        const float alpha = cover + background.alpha * (1 - cover * (1.0F / 255));
        const Rgb over = mix(background.color, source.color, alpha > 0 ? cover / alpha : 0);
        const Rgb under = background.color;
        return {{channels[0] ? over.r : under.r, channels[1] ? over.g : under.g, channels[2] ? over.b : under.b},
                alpha};
    }
    bool operator==(const Composite&) const = default;
};

/// Draws a grey ramp: 0 within `inner` pixels of a line or a point, rising evenly to 255 at `outer`.
struct Ramp {
    float center_x = 0;  ///< In pixel indices.
    float center_y = 0;
    bool circle = false;
    float normal_x = 0;  ///< The line's unit normal.
    float normal_y = 1;
    float inner = 0;
    float outer = 1;  ///< Greater than `inner`.

    FILTERDECK_HOST_DEVICE float operator()(int x, int y) const {
        const float dx = static_cast<float>(x) - center_x;
        const float dy = static_cast<float>(y) - center_y;
        const float distance = circle ? sqrtf(dx * dx + dy * dy) : fabsf(dx * normal_x + dy * normal_y);
        return (distance - inner) * (255 / (outer - inner));
    }
    bool operator==(const Ramp&) const = default;
};

}  // namespace filterdeck
