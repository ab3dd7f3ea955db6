#pragma once

#include <array>
#include <memory>
#include <variant>
#include <vector>

#include "core/border.hpp"
#include "core/image.hpp"
#include "core/kernel.hpp"
#include "core/pixel/blend.hpp"
#include "core/pixel/cover.hpp"
#include "core/pixel/steps.hpp"

// The few things that a back end can do. Results are rounded to nearest and saturated.
//
// An op that "weights by alpha" gives, for rgba pixels and weights w that sum to g,
//     alpha = sum(w * a) / g        colour = g * sum(w * a * c) / sum(w * a)
// and leaves the colour unspecified where that alpha rounds to 0.
namespace filterdeck {

/// One image of a batch. Target pixel (x, y) is pixel (x, y) + origin of the op's result on the whole source, so a
/// small target costs only its area. The target overlaps no input and, unless the op says otherwise, has the
/// source's layout and lies within the source's size.
struct Job {
    ImageView source{};
    ImageView target{};
    Point origin{};
    ImageView second{};  ///< The other input of ops that have one, in the source's size unless they say so.
};

/// Steps in turn, each rounded. With none it is a copy. The target may have any layout; alpha is dropped or 255.
struct PixelProgram {
    std::vector<PixelStep> steps{};
    bool operator==(const PixelProgram&) const = default;
};

/// One colour. Reads no source.
struct Fill {
    Rgba color{};
    bool operator==(const Fill&) const = default;
};

/// The pixels in any of `covered` and in none of `clear`. The feather lies outside those pixels.
struct Stencil {
    std::vector<Figure> covered{};
    std::vector<Figure> clear{};
    int feather = 0;
};

/// The source where a stencil covers, and `Job::second` elsewhere; the three images may differ in layout. Weights by
/// alpha. The target may be the very pixels of `second` that it stands for.
struct Blend {
    std::shared_ptr<const Stencil> stencil{};
    bool operator==(const Blend&) const = default;
};

/// The mean of a window anchored like a kernel. Weights by alpha.
struct WindowMean {
    static constexpr int max_side = 511;
    Size window{};
    Border border = Border::replicate;
    bool operator==(const WindowMean&) const = default;
};

/// What follows a weighted sum of colour: its magnitude if `absolute`, then plus `bias`.
struct Finish {
    bool absolute = false;
    float bias = 0;
    bool operator==(const Finish&) const = default;
};

/// Any kernel, already divided. Weights by alpha if no weight is negative and one is positive; else keeps alpha.
struct Convolve {
    Kernel kernel{};
    Border border = Border::replicate;
    Finish finish{};
    bool operator==(const Convolve&) const = default;
};

/// As Convolve with the kernel column[y] * row[x], plus `center` at its anchor (an unsharp mask needs that).
/// Weights by alpha if `center` is 0 and each list has a positive weight and no negative one; else keeps alpha.
struct Separable {
    static constexpr int max_taps = 511;
    std::vector<float> row{};
    std::vector<float> column{};
    float center = 0;
    Border border = Border::replicate;
    Finish finish{};
    bool operator==(const Separable&) const = default;
};

/// gain * sqrt(gx^2 + gy^2) of the 3x3 Sobel sums of each colour channel. Keeps alpha.
struct Gradient {
    float gain = 1;
    Border border = Border::replicate;
    bool operator==(const Gradient&) const = default;
};

/// The median of a square, each channel (alpha too) on its own, with the border replicated.
struct Median {
    static constexpr int max_radius = 15;
    int radius = 1;
    bool operator==(const Median&) const = default;
};

/// The least or greatest value of a square, each channel (alpha too) on its own, with the border replicated.
struct Extreme {
    static constexpr int max_radius = 63;
    int radius = 1;
    bool greatest = false;
    bool operator==(const Extreme&) const = default;
};

/// As cv::bilateralFilter with a replicated border: a disc, and colour distance as the sum of absolute differences.
/// Keeps alpha; each neighbour's weight is multiplied by its alpha, and colour under alpha 0 is unspecified.
struct Bilateral {
    static constexpr int max_radius = 15;
    int radius = 4;
    float sigma_color = 30;
    float sigma_space = 3;
    bool operator==(const Bilateral&) const = default;
};

/// The mean of each square cell of a grid that starts at the source's corner, clipped to it. Weights by alpha.
struct Pixelate {
    static constexpr int max_cell = 1024;
    int cell = 16;
    bool operator==(const Pixelate&) const = default;
};

/// The mean of a square, clipped to the source, whose radius follows the first channel of `Job::second` (of any
/// layout). Weights by alpha.
struct VariableBlur {
    static constexpr int max_radius = 127;  ///< The most whose alpha-weighted sums fit 32 bits.
    int radius = 16;

    FILTERDECK_HOST_DEVICE int radius_at(int gray) const { return (gray * radius + 127) / 255; }
    bool operator==(const VariableBlur&) const = default;
};

enum class Interpolation : std::uint8_t { nearest, linear, cubic, area, lanczos };

/// Maps the whole source onto the whole target, of any size, as cv::resize does; `Job::origin` is 0. `nearest` takes
/// pixel (2d + 1) * source / (2 * target) and `area` is the exact overlap on each axis. Weights by alpha.
struct Resize {
    Interpolation method = Interpolation::linear;
    bool operator==(const Resize&) const = default;
};

/// Samples the source at a projective map of each result pixel's index, to within 1/32 pixel. The target has any
/// size. Where the third coordinate is not positive the result is the constant border. Weights by alpha.
struct Warp {
    std::array<double, 9> to_source = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    Interpolation method = Interpolation::linear;  ///< nearest, linear or cubic.
    Border border = Border::constant;
    bool operator==(const Warp&) const = default;
};

/// Transposes, then mirrors the result. The target is the whole result.
struct Orient {
    bool transpose = false;
    bool flip_x = false;
    bool flip_y = false;

    Size operator()(Size size) const { return transpose ? Size{size.height, size.width} : size; }
    bool operator==(const Orient&) const = default;
};

// The ops for keys follow; their images may differ in layout. core/pixel holds their arithmetic.

/// The colour of the screen that the source's border shows, into a target of one pixel. Alpha is 0 if it shows none.
struct FindScreen {
    bool operator==(const FindScreen&) const = default;
};

/// Clears what looks like a screen, and takes its tint off the rest. `Job::second` is one pixel: the screen's colour,
/// with the strength of the effect as alpha. Distances are 0 at that colour, and 1 at grey.
struct ChromaKey {
    float tolerance = 0.3F;  ///< The distance up to which pixels are clear.
    float softness = 0.4F;   ///< From there to where they are solid.
    float spill = 1;
    bool operator==(const ChromaKey&) const = default;
};

/// A grey matte: black where the source is within `tolerance` of `Job::second`, and white from `softness` beyond.
/// The distance is the root mean square of the channels, after a gain of up to `shadows` either way.
struct Difference {
    float tolerance = 8;
    float softness = 8;
    float shadows = 0.2F;
    bool operator==(const Difference&) const = default;
};

/// Scales alpha by a level of `Job::second`: by 0 where that is at `clear`, rising evenly to 1 at `solid`.
struct Cut {
    bool by_alpha = false;  ///< Else by the first channel.
    float clear = 0;
    float solid = 255;
    bool operator==(const Cut&) const = default;
};

/// Makes the source opaque. As its alpha falls from `solid` to 0, it fades to `Job::second`, which is one pixel.
struct Underlay {
    float solid = 255;
    bool operator==(const Underlay&) const = default;
};

struct CustomCode;

/// The user's function of each pixel's place in the source. Only CUDA runs it; code that is new is compiled first.
struct Custom {
    std::shared_ptr<const CustomCode> code{};
    std::vector<float> values{};  ///< Of the declared parameters, in order; three for a colour.
    float seconds = 0;
    bool operator==(const Custom&) const = default;
};

// Composite's background is `Job::second`; its three images may differ in layout. Ramp reads no source.
// Every op has an equality, by which steps find a launch to share.
using Op = std::variant<PixelProgram, Fill, Ramp, Composite, Blend, WindowMean, Convolve, Separable, Gradient, Median,
                        Extreme, Bilateral, Pixelate, VariableBlur, Resize, Warp, Orient, FindScreen, ChromaKey,
                        Difference, Cut, Underlay, Custom>;

/// Throws an Error unless each list has from 1 to `max_taps` weights.
void check_taps(const Separable& op);

bool weights_by_alpha(const Convolve& op);
bool weights_by_alpha(const Separable& op);

}  // namespace filterdeck
