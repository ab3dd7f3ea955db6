#pragma once

#include <cstdint>

#include "core/geometry.hpp"
#include "core/pixel/color.hpp"

// How much of a pixel a mask covers, from 0 to 1, and what the pixel then becomes.
namespace filterdeck {

/// As wide as an int, so that a Figure has no padding and its bytes can be a key.
enum class Shape : std::int32_t { rectangle, ellipse };

/// A shape in whole pixels.
struct Figure {
    Rect bounds{};
    Shape shape = Shape::rectangle;

    /// From the edge to the centre of a pixel; negative inside.
    FILTERDECK_HOST_DEVICE float distance(int x, int y) const {
        const auto greater = [](float a, float b) { return a > b ? a : b; };
        const auto length = [](float a, float b) { return sqrtf(a * a + b * b); };
        const float half_width = 0.5F * static_cast<float>(bounds.width);
        const float half_height = 0.5F * static_cast<float>(bounds.height);
        const float dx = fabsf(static_cast<float>(x - bounds.x) + 0.5F - half_width);
        const float dy = fabsf(static_cast<float>(y - bounds.y) + 0.5F - half_height);
        const float past = greater(dx - half_width, dy - half_height);
        const float to_bounds = past < 0 ? past : length(greater(dx - half_width, 0), greater(dy - half_height, 0));
        if (shape == Shape::rectangle) return to_bounds;

        // One Newton step, which is exact on the edge and along the axes.
        const float u = dx / half_width;
        const float v = dy / half_height;
        const float level = length(u, v);
        const float slope = length(u / half_width, v / half_height);
        return slope > 0 ? greater(to_bounds, (level - 1) * level / slope) : to_bounds;
    }

    bool operator==(const Figure&) const = default;
};

/// Whole where `distance` is not positive, and none from `feather` pixels further on.
FILTERDECK_HOST_DEVICE float cover_at(float distance, int feather) {
    const float nearness = clamp_to(1 - distance * (1 / (static_cast<float>(feather) + 0.5F)), 0, 1);
    return nearness * nearness * (3 - 2 * nearness);
}

/// `cover` with a figure added, whose feather lies outside it.
FILTERDECK_HOST_DEVICE float with_figure(float cover, const Figure& figure, int feather, int x, int y) {
    return clamp_to(cover_at(figure.distance(x, y), feather), cover, 1);
}

/// `cover` with a figure cut out, whose feather lies inside it.
FILTERDECK_HOST_DEVICE float without_figure(float cover, const Figure& figure, int feather, int x, int y) {
    return clamp_to(cover_at(-figure.distance(x, y), feather), 0, cover);
}

/// Weights by alpha. A cover of 0 or 1 gives that pixel exactly.
FILTERDECK_HOST_DEVICE Rgba blended(Rgba plain, Rgba filtered, float cover) {
    const float weight = filtered.alpha * cover;
    const float alpha = weight + plain.alpha * (1 - cover);
    return {mix(plain.color, filtered.color, alpha > 0 ? weight / alpha : cover), alpha};
}

}  // namespace filterdeck
