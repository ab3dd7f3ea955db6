#pragma once

#include "core/ops.hpp"
#include "core/pixel/chroma.hpp"

// The arithmetic of the ops that make and use mattes.
namespace filterdeck {

/// ChromaKey for one screen. Light and shadow move a colour along the screen's hue, so a pixel's likeness to the screen
/// is its chroma along that hue, less its chroma across it, as a share of what the screen has at that brightness.
class ScreenRemover {
public:
    FILTERDECK_HOST_DEVICE ScreenRemover(const ChromaKey& op, Rgba screen)
        : screen_(screen.color), strength_(screen.alpha * (1.0F / 255)), tolerance_(op.tolerance) {
        const Hue hue(screen.color);
        chroma_ = hue.chroma;
        along_ = hue.direction;
        across_ = {(along_.g - along_.b) * sqrt_third, (along_.b - along_.r) * sqrt_third,
                   (along_.r - along_.g) * sqrt_third};
        // The nearer the screen is to skin, the fewer hues may count as its own.
        narrowing_ = 4 * hue.likeness_to_skin();
        // Half the sine of thrice the hue: a bluish green screen reaches less far towards cyan than towards yellow.
        lean_ = 3.6742346F * across_.r * across_.g * across_.b;
        brightest_ = clamp_to(greatest(screen.color), 1, 255);
        chroma_per_level_ = clamp_to(hue.chroma, 1, 255) / brightest_;
        steepness_ = 1 / clamp_to(op.softness, 0.001F, 1);
        spill_ = neutral() ? 0 : op.spill * strength_;
    }

    FILTERDECK_HOST_DEVICE Rgba operator()(Rgba pixel) const {
        const float along = dot(pixel.color, along_);
        const float aside = dot(pixel.color, across_);
        const float across = fabsf(aside);
        const float narrowing = narrowing_ + (aside > 0 ? lean_ : -lean_);
        const float astray = (1 + narrowing) * clamp_to(across - hue_play * fabsf(along), 0, 255);
        const float level = clamp_to(greatest(pixel.color), deepest_shade * brightest_, brightest_);
        const float distance = neutral() ? length(pixel.color - screen_) * (1 / neutral_reach)
                                         : 1 - (along - astray) / (chroma_per_level_ * level);
        const float kept = clamp_to((distance - tolerance_) * steepness_, 0, 1);
        // An edge is partly screen whatever its hue, so it loses more.
        const float excess = clamp_to(along - (0.62F + narrowing) * across * kept, 0, 255);
        return {pixel.color - along_ * (spill_ * excess), pixel.alpha * mix(1, kept, strength_)};
    }

private:
    static constexpr float sqrt_third = 0.57735027F;
    static constexpr float neutral_reach = 128;   ///< The distance in RGB that counts as wholly unlike a grey screen.
    static constexpr float hue_play = 0.06F;      ///< In radians: what an uneven screen strays by at no cost.
    static constexpr float deepest_shade = 0.5F;  ///< Any lower, and dark hair with a little spill would be keyed.

    FILTERDECK_HOST_DEVICE bool neutral() const { return chroma_ < least_screen_chroma; }

    Rgb screen_, along_, across_;
    float chroma_, strength_, tolerance_, steepness_, spill_, narrowing_, lean_, brightest_, chroma_per_level_;
};

// What an op with a second picture makes of a pixel of each.

FILTERDECK_HOST_DEVICE Rgba combined(const Composite& op, Rgba pixel, Rgba background) {
    return op(pixel, background);
}

FILTERDECK_HOST_DEVICE Rgba combined(const Difference& op, Rgba pixel, Rgba plate) {
    // The ones make black against black a gain of 1.
    const float best_gain = (dot(pixel.color, plate.color) + 1) / (dot(plate.color, plate.color) + 1);
    const Rgb rest = pixel.color - plate.color * clamp_to(best_gain, 1 - op.shadows, 1 + op.shadows);
    const float gray = (sqrtf(dot(rest, rest) * (1.0F / 3)) - op.tolerance) * (255 / clamp_to(op.softness, 0.01F, 255));
    return {{gray, gray, gray}};
}

FILTERDECK_HOST_DEVICE Rgba combined(const Cut& op, Rgba pixel, Rgba matte) {
    const float level = op.by_alpha ? matte.alpha : matte.color.r;
    return {pixel.color, pixel.alpha * clamp_to((level - op.clear) * (1 / (op.solid - op.clear)), 0, 1)};
}

// The rule for each pixel of an op whose second input is one colour.

FILTERDECK_HOST_DEVICE ScreenRemover rule_for(const ChromaKey& op, Rgba screen) {
    return {op, screen};
}

struct ColorUnder {
    Rgb color;
    float share_per_alpha;

    FILTERDECK_HOST_DEVICE Rgba operator()(Rgba pixel) const {
        return {mix(color, pixel.color, clamp_to(pixel.alpha * share_per_alpha, 0, 1))};
    }
};

FILTERDECK_HOST_DEVICE ColorUnder rule_for(const Underlay& op, Rgba under) {
    return {under.color, 1 / op.solid};
}

}  // namespace filterdeck
