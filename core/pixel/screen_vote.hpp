#pragma once

#include "core/geometry.hpp"
#include "core/pixel/chroma.hpp"

// The arithmetic of FindScreen. Samples from the border vote for their colour, each by how many others share its hue.
// No step chooses between two things, so a small change in the picture is a small change in the result, and the key is
// steady although no frame knows of another.
namespace filterdeck {

inline constexpr int screen_samples_per_side = 64;
inline constexpr int screen_samples = 4 * screen_samples_per_side;

/// Along the top, left, right and bottom, at depths up to an eighth, which reach past most black bars.
FILTERDECK_HOST_DEVICE Point screen_sample_position(int index, Size size) {
    constexpr int whole = 2 * screen_samples_per_side;
    const int side = index / screen_samples_per_side;
    const int along = 2 * (index % screen_samples_per_side) + 1;
    const int depth = 1 + 5 * (index % 4);
    const int across = side < 2 ? depth : whole - depth;
    const bool upright = side == 1 || side == 2;
    return {(upright ? across : along) * size.width / whole, (upright ? along : across) * size.height / whole};
}

struct alignas(16) Voter {
    Rgb hue;
    float weight;

    /// Falls to a half at 12 degrees of hue.
    FILTERDECK_HOST_DEVICE float support_for(Rgb other_hue) const {
        // The floor keeps denormal numbers away.
        return weight * squared(clamp_to(dot(hue, other_hue), 0.25F, 1), 5);
    }
};

/// Greys have no say. Skin and wood have little, as has the bottom edge, where the subject and the floor are.
FILTERDECK_HOST_DEVICE Voter voter_for(int index, Rgba pixel) {
    const Hue hue(pixel.color);
    const float vividness = clamp_to((hue.chroma - least_screen_chroma) * (1.0F / 24), 0, 1);
    const float place = index < 3 * screen_samples_per_side ? 1 : 0.3F;
    return {hue.direction, vividness * place * (1 - 0.9F * hue.likeness_to_skin()) * pixel.alpha * (1.0F / 255)};
}

/// Sums over the votes.
struct ScreenTally {
    static constexpr int count = 5;
    float sums[count] = {};  ///< Red, green, blue and support, each times the vote; then the votes.

    FILTERDECK_HOST_DEVICE void add(Rgb color, float weight, float support) {
        // Under this power, a hue with a fifth more support has twenty times the votes.
        const float vote = weight * squared(clamp_to(support, 1, screen_samples) * (1.0F / 32), 4);
        const float terms[count] = {color.r, color.g, color.b, support, 1};
        for (int term = 0; term < count; ++term) sums[term] += vote * terms[term];
    }

    /// The screen counts in full from the support of six vivid samples, and not at all up to two.
    FILTERDECK_HOST_DEVICE Rgba result() const {
        const float share = 1 / (sums[4] + 1e-30F);
        return {Rgb{sums[0], sums[1], sums[2]} * share, (sums[3] * share - 2) * (255.0F / 4)};
    }
};

}  // namespace filterdeck
