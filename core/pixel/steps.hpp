#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "core/pixel/color.hpp"

// The steps of a per-pixel program. Each maps a whole-numbered colour to one that the caller quantizes, so that
// several steps in one pass give the pixels of separate passes. None touches alpha.
namespace filterdeck {

/// The input channel (0 to 2) that each of the output's r, g and b takes.
struct Swizzle {
    int from[3] = {0, 1, 2};

    FILTERDECK_HOST_DEVICE Rgb operator()(Rgb in) const {
        const auto pick = [in](int channel) { return channel == 0 ? in.r : channel == 1 ? in.g : in.b; };
        return {pick(from[0]), pick(from[1]), pick(from[2])};
    }
    bool operator==(const Swizzle&) const = default;
};

/// A matrix, then 255 * (value / 255)^exponent of the clamped result.
struct Recolor {
    ColorMatrix matrix;
    float exponent = 1;

    FILTERDECK_HOST_DEVICE float curve(float value) const {
        return 255 * power(clamp_to(value, 0, 255) * (1.0F / 255), exponent);
    }
    FILTERDECK_HOST_DEVICE Rgb operator()(Rgb in) const {
        const Rgb out = matrix(in);
        return exponent == 1 ? out : Rgb{curve(out.r), curve(out.g), curve(out.b)};
    }
    bool operator==(const Recolor&) const = default;
};

/// White where BT.709 luma is above `level`, else black.
struct Threshold {
    int level = 127;

    FILTERDECK_HOST_DEVICE Rgb operator()(Rgb in) const {
        // Whole weights keep the sum exact, so that every back end falls on the same side.
        const float out = 2126 * in.r + 7152 * in.g + 722 * in.b > static_cast<float>(10000 * level) ? 255 : 0;
        return {out, out, out};
    }
    bool operator==(const Threshold&) const = default;
};

/// A colour look-up table, interpolated linearly: a cube with red varying fastest, or one curve a channel.
struct LutShape {
    int side = 2;
    bool cube = true;
    Rgb scale;  ///< A channel's position in the table is value * scale + offset, clamped.
    Rgb offset;
};

/// Padded so that the GPU reads an entry with one load.
struct alignas(16) LutEntry {
    Rgb color;

    FILTERDECK_HOST_DEVICE Rgb rgb() const { return color; }
};

struct Lut {
    LutShape shape;
    std::vector<LutEntry> entries;
};

/// A table in the memory of whichever processor reads it.
template <class Entry>
struct BasicLutView {
    LutShape shape;
    const Entry* entries = nullptr;

    struct Cell {
        int index;
        float share;
    };
    FILTERDECK_HOST_DEVICE Cell cell(float position) const {
        position = clamp_to(position, 0, static_cast<float>(shape.side - 1));
        const int index = static_cast<int>(clamp_to(position, 0, static_cast<float>(shape.side - 2)));
        return {index, position - static_cast<float>(index)};
    }
    FILTERDECK_HOST_DEVICE Rgb between(int index, float share) const {
        const Entry low = entries[index];
        const Entry high = entries[index + 1];
        return mix(low.rgb(), high.rgb(), share);
    }
    FILTERDECK_HOST_DEVICE Rgb operator()(Rgb in) const {
        const Cell r = cell(in.r * shape.scale.r + shape.offset.r);
        const Cell g = cell(in.g * shape.scale.g + shape.offset.g);
        const Cell b = cell(in.b * shape.scale.b + shape.offset.b);
        if (!shape.cube) return {between(r.index, r.share).r, between(g.index, g.share).g, between(b.index, b.share).b};
        const int side = shape.side;
        const auto face = [&](int corner) {
            return mix(between(corner, r.share), between(corner + side, r.share), g.share);
        };
        const int corner = (b.index * side + g.index) * side + r.index;
        return mix(face(corner), face(corner + side * side), b.share);
    }
};

using LutView = BasicLutView<LutEntry>;

/// Back ends keep their copy of a table for as long as the pointer stays the same.
struct LookUp {
    std::shared_ptr<const Lut> table;
    bool operator==(const LookUp&) const = default;
};

using PixelStep = std::variant<Swizzle, Recolor, Threshold, LookUp>;

}  // namespace filterdeck
