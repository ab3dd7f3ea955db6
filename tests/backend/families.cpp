#include "tests/backend/families.hpp"

#include <cmath>
#include <numbers>

#include "core/limits.hpp"
#include "tests/backend/kernels.hpp"

namespace filterdeck::test {
namespace {

/// The variant's own value, or `otherwise` if it has none.
template <class Value, std::size_t Count>
Value listed_or(const Value (&values)[Count], int variant, Value otherwise) {
    return variant < static_cast<int>(Count) ? values[variant] : otherwise;
}

Border random_border(Random& random) {
    return static_cast<Border>(random.between(0, 3));
}

Finish random_finish(Random& random) {
    return random.one_in(2) ? Finish{} : Finish{random.one_in(2), random.pick({0.0F, 128.0F, -20.25F, 7.6F})};
}

Swizzle random_swizzle(Random& random) {
    return {{random.between(0, 2), random.between(0, 2), random.between(0, 2)}};
}

Recolor random_recolor(Random& random, float exponent) {
    Recolor step{{}, exponent};
    for (auto& row : step.matrix.rows) {
        for (int column = 0; column < 3; ++column) row[column] += random.real(-0.3F, 0.3F);
        row[3] = random.real(-30, 30);
    }
    return step;
}

LookUp random_table(Random& random, int side, bool cube) {
    // Half of the tables cover only part of the range, so that positions are clamped.
    const float scale = static_cast<float>(side - 1) / 255;
    Lut table{random.one_in(2) ? LutShape{side, cube, {scale, scale, scale}, {}}
                               : LutShape{side, cube, {1.5F * scale, scale, 0.7F * scale}, {-0.4F, 0.3F, 0}},
              std::vector<LutEntry>(cube ? side * side * side : side)};
    for (LutEntry& entry : table.entries)
        entry.color = {random.real(-20, 275), random.real(0, 255), random.real(0, 255)};
    return {std::make_shared<const Lut>(std::move(table))};
}

Recipe pixel_program(int variant, Random& random, Size /*source*/) {
    switch (variant) {
        case 0: return {PixelProgram{{Swizzle{{2, 1, 0}}}}};
        case 1: return {PixelProgram{}};
        case 2: return {PixelProgram{{random_recolor(random, 1)}}};
        case 3: return {PixelProgram{{random_recolor(random, random.pick({0.1F, 0.45F, 2.2F, 10.0F}))}}};
        case 4: return {PixelProgram{{random_swizzle(random), Threshold{random.between(0, 255)}}}};
        case 5: return {PixelProgram{{random_table(random, random.pick({2, 17, 33}), true)}}};
        case 6: return {PixelProgram{{random_table(random, random.pick({2, 256, 1024}), false)}}};
        default: return {PixelProgram{{random_step(random)}}};
    }
}

Recipe fill(int /*variant*/, Random& random, Size /*source*/) {
    const auto level = [&random] { return static_cast<float>(random.between(0, 255)); };
    return {Fill{{{level(), level(), level()}, level()}}};
}

Recipe ramp(int variant, Random& random, Size source) {
    const float angle = random.real(0, 7);
    const float inner = random.real(0, source.height / 4.0F);
    return {Ramp{random.real(0, source.width), random.real(0, source.height), variant % 2 == 0, std::cos(angle),
                 std::sin(angle), inner, inner + random.real(1, source.width)}};
}

Recipe composite(int variant, Random& random, Size /*source*/) {
    const auto chosen = [&] { return variant < 3 || random.one_in(2); };
    return {Composite{{chosen(), chosen(), chosen()}, listed_or({0.6F, 1.0F, 0.0F, 1.0F}, variant, random.real(0, 1))}};
}

/// Variants: feathered; hard; a crowd of more than two warps; everything but some holes; nothing.
Recipe blend(int variant, Random& random, Size source) {
    const auto figures = [&](int count) {
        const int most = count > 8 ? 40 : 400;
        std::vector<Figure> made(count);
        for (Figure& figure : made) {
            const Size size{random.between(1, std::min(source.width, most)),
                            random.between(1, std::min(source.height, most))};
            figure = {{random.between(-size.width, source.width), random.between(-size.height, source.height),
                       size.width, size.height},
                      static_cast<Shape>(random.between(0, 1))};
        }
        return made;
    };
    Stencil stencil{figures(listed_or({3, 5, 70, 0, 0}, variant, random.between(1, 5))),
                    figures(listed_or({1, 2, 33, 4, 0}, variant, random.between(0, 2))),
                    listed_or({12, 0, 2}, variant, random.pick({0, 1, 7, 60}))};
    if (variant == 3) stencil.covered = {{Rect::of(source)}};
    return {Blend{std::make_shared<const Stencil>(std::move(stencil))}};
}

Recipe find_screen(int /*variant*/, Random& /*random*/, Size /*source*/) {
    return {FindScreen{}, 0, 0};
}

Recipe chroma_key(int variant, Random& random, Size /*source*/) {
    return {variant == 0 ? ChromaKey{} : ChromaKey{random.real(0, 1), random.real(0.05F, 1), random.real(0, 1)}};
}

Recipe difference(int variant, Random& random, Size /*source*/) {
    return {variant == 0 ? Difference{} : Difference{random.real(0, 100), random.real(1, 100), random.real(0, 1)}};
}

Recipe cut(int variant, Random& random, Size /*source*/) {
    const float low = random.real(0, 120);
    const float high = random.real(130, 255);
    return {variant % 4 < 2 ? Cut{variant % 2 == 1, low, high} : Cut{variant % 2 == 1, high, low}};
}

Recipe underlay(int /*variant*/, Random& random, Size /*source*/) {
    return {Underlay{random.real(1, 255)}};
}

// Either side of where sums outgrow 16 and 32 bits.
constexpr Size windows[] = {{31, 31},   {3, 3},     {5, 5},     {7, 7},     {9, 9}, {15, 15}, {17, 17}, {127, 127},
                            {255, 255}, {257, 257}, {259, 259}, {511, 511}, {1, 1}, {4, 6},   {511, 1}, {2, 300}};

Recipe window_mean(int variant, Random& random, Size /*source*/) {
    return {
        WindowMean{listed_or(windows, variant, {random.between(1, 70), random.between(1, 70)}), random_border(random)}};
}

constexpr Size kernel_sizes[] = {{3, 3},   {5, 5}, {7, 7}, {9, 9},  {15, 15}, {31, 31},
                                 {63, 63}, {1, 1}, {4, 6}, {63, 1}, {1, 63},  {18, 33}};

/// Each size once as a blur, which weights by alpha, and once with negative weights.
Recipe convolve(int variant, Random& random, Size /*source*/) {
    const int side = random.pick({3, 7, 20});
    const Size size = listed_or(kernel_sizes, variant / 2, {random.between(1, side), random.between(1, side)});
    const Weights kind = variant % 2 == 0 ? Weights::blur : Weights::mixed;
    return {Convolve{{size.width, size.height, random_weights(kind, size.width * size.height, random)},
                     random_border(random),
                     random_finish(random)}};
}

constexpr Weights odd_weights[] = {Weights::zero_sum, Weights::whole, Weights::huge,  Weights::huge_blur,
                                   Weights::tiny,     Weights::few,   Weights::steep, Weights::zeros};

Recipe convolve_oddly(int variant, Random& random, Size /*source*/) {
    const Size size = random.pick<Size>({{3, 3}, {3, 3}, {5, 5}, {7, 7}, {2, 3}, {11, 11}, {25, 24}});
    const Weights kind = odd_weights[variant % std::size(odd_weights)];
    return {Convolve{{size.width, size.height, random_weights(kind, size.width * size.height, random)},
                     random_border(random),
                     random_finish(random)}};
}

constexpr Size tap_counts[] = {{15, 15}, {3, 3}, {7, 7}, {31, 31}, {49, 49}, {127, 127}, {511, 511}, {1, 64}, {200, 2}};

Recipe gaussian(int variant, Random& random, Size /*source*/) {
    const Size taps = listed_or(tap_counts, variant, {random.between(1, 70), random.between(1, 70)});
    return {Separable{bell(taps.width), bell(taps.height), 0, random_border(random)}};
}

Recipe separable(int variant, Random& random, Size /*source*/) {
    const int most = random.pick({5, 16, 80});
    const Size taps{random.between(1, most), random.between(1, most)};
    if (variant % 4 == 0) {
        const float amount = random.real(0.2F, 5);
        Separable unsharp{bell(taps.width | 1), bell(taps.width | 1), 1 + amount, random_border(random)};
        for (float& weight : unsharp.row) weight *= -amount;
        return {unsharp};
    }
    const Weights kind = variant % 4 == 1 ? Weights::mixed : odd_weights[random.between(0, std::size(odd_weights) - 1)];
    return {Separable{random_weights(kind, taps.width, random),
                      random_weights(random.pick({Weights::blur, Weights::blur, Weights::mixed}), taps.height, random),
                      random.one_in(4) ? -0.5F : 0, random_border(random), random_finish(random)}};
}

Recipe gradient(int variant, Random& random, Size /*source*/) {
    return {Gradient{listed_or({0.25F, 1.0F}, variant, random.real(0, 8)), static_cast<Border>(variant % 4)}};
}

Recipe median(int variant, Random& random, Size /*source*/) {
    return {Median{listed_or({1, 2, 3, 7, Median::max_radius}, variant, random.between(1, 8))}};
}

Recipe extreme(int variant, Random& random, Size /*source*/) {
    return {
        Extreme{listed_or({1, 2, 3, 8, 31, Extreme::max_radius}, variant, random.between(1, 12)), random.one_in(2)}};
}

Recipe bilateral(int variant, Random& random, Size /*source*/) {
    return {Bilateral{listed_or({2, 4, 1, Bilateral::max_radius}, variant, random.between(1, 7)),
                      random.pick({1.0F, 10.0F, 30.0F, 75.0F, 255.0F}), random.pick({0.5F, 3.0F, 20.0F})}};
}

Recipe pixelate(int variant, Random& random, Size /*source*/) {
    return {Pixelate{listed_or({16, 1, 2, 3, 33, 260, Pixelate::max_cell}, variant, random.between(2, 70))}};
}

Recipe variable_blur(int variant, Random& random, Size /*source*/) {
    return {VariableBlur{listed_or({16, 0, 1, VariableBlur::max_radius}, variant, random.between(1, 60))}};
}

struct Scale {
    double x;
    double y;
};
constexpr Scale scales[] = {{0.5, 0.5}, {2, 2}, {1, 1}, {0.731, 0.667}, {1.37, 0.41}, {0.25, 1.5}, {0.013, 0.02}};

template <Interpolation Method>
Recipe resize(int variant, Random& random, Size /*source*/) {
    const Scale scale = listed_or(scales, variant, {std::exp2(random.real(-3, 2)), std::exp2(random.real(-3, 2))});
    return {Resize{Method}, scale.x, scale.y};
}

/// A turn about the centre for each border; then the identity, a perspective, and a view with the horizon in it.
template <Interpolation Method>
Recipe warp(int variant, Random& random, Size source) {
    if (variant == 4) return {Warp{.method = Method, .border = random_border(random)}};
    const double angle = variant == 0 ? std::numbers::pi / 6 : random.real(-3.2F, 3.2F);
    const double step = variant == 0 ? 1 : std::exp2(random.real(-2, 2));
    const double c = step * std::cos(angle);
    const double s = step * std::sin(angle);
    const double x = (source.width - 1) / 2.0;
    const double y = (source.height - 1) / 2.0;
    Warp op{
        {c, -s, x - c * x + s * y, s, c, y - s * x - c * y, 0, 0, 1}, Method, static_cast<Border>((variant + 3) % 4)};
    if (variant == 5 || variant == 9) {
        op.to_source[6] = random.real(0, 0.5F) / source.width;
        op.to_source[7] = random.real(0, 0.5F) / source.height;
    }
    if (variant == 6) {
        // Between two rows, and with a border that does not depend on how far outside a position is.
        op.to_source[7] = -1 / (std::floor(y) + 0.5);
        op.border = Border::constant;
    }
    return variant < 5 ? Recipe{op} : Recipe{op, random.real(0.6F, 1.2F), random.real(0.6F, 1.2F)};
}

Recipe orient(int variant, Random& /*random*/, Size /*source*/) {
    return {Orient{(variant & 1) == 0, (variant & 2) == 0, (variant & 4) != 0}};
}

constexpr Family all_families[] = {
    {"pixel_program", 7, pixel_program},
    {"fill", 1, fill},
    {"ramp", 2, ramp},
    {"composite", 5, composite},
    {"blend", 5, blend},
    {"key_find_screen", 3, find_screen},
    {"key_chroma", 4, chroma_key},
    {"key_difference", 2, difference},
    {"key_cut", 4, cut},
    {"key_underlay", 1, underlay},
    {"window_mean", std::size(windows), window_mean},
    {"convolve", 2 * std::size(kernel_sizes), convolve},
    {"convolve_odd_weights", 2 * std::size(odd_weights), convolve_oddly},
    {"separable_gaussian", std::size(tap_counts), gaussian},
    {"separable", 8, separable},
    {"gradient", 4, gradient},
    {"median", 5, median},
    {"extreme", 6, extreme},
    {"bilateral", 4, bilateral},
    {"pixelate", 7, pixelate},
    {"variable_blur", 4, variable_blur},
    {"resize_nearest", std::size(scales), resize<Interpolation::nearest>},
    {"resize_linear", std::size(scales), resize<Interpolation::linear>},
    {"resize_cubic", std::size(scales), resize<Interpolation::cubic>},
    {"resize_area", std::size(scales), resize<Interpolation::area>},
    {"resize_lanczos", std::size(scales), resize<Interpolation::lanczos>},
    {"warp_nearest", 7, warp<Interpolation::nearest>},
    {"warp_linear", 7, warp<Interpolation::linear>},
    {"warp_cubic", 7, warp<Interpolation::cubic>},
    {"orient", 8, orient},
};

}  // namespace

Size Recipe::result_size(Size source) const {
    if (const auto* orientation = std::get_if<Orient>(&op)) return (*orientation)(source);
    const auto scaled = [](int side, double scale) {
        return std::clamp(static_cast<int>(std::lround(side * scale)), 1, max_frame_side);
    };
    return {scaled(source.width, scale_x), scaled(source.height, scale_y)};
}

std::span<const Family> families() {
    return all_families;
}

PixelStep random_step(Random& random) {
    switch (random.between(0, 9)) {
        case 0: return random_swizzle(random);
        case 1: return random_table(random, random.between(2, 9), true);
        case 2: return random_table(random, random.between(2, 40), false);
        case 3: return random_recolor(random, random.real(0.5F, 2));
        default: return random_recolor(random, 1);
    }
}

}  // namespace filterdeck::test
