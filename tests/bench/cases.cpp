#include "tests/bench/cases.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <random>

#include "core/custom/code.hpp"

namespace filterdeck::bench {
namespace {

using Cases = std::vector<Case>;

Separable gaussian(int taps, float gain = 1) {
    std::vector<float> weights(taps);
    float total = 0;
    for (int offset = -taps / 2; float& weight : weights) {
        total += weight = std::exp(-0.5F * std::pow(6.0F * offset++ / (taps - 1), 2.0F));
    }
    Separable op{weights, weights};
    for (float& weight : op.row) weight /= total;
    for (float& weight : op.column) weight *= gain / total;
    return op;
}

void add_blurs(Cases& cases) {
    for (int radius = 1; radius <= WindowMean::max_side / 2; ++radius) {
        const Goal goal = radius == 1 ? Goal{3, 0} : Goal{0, radius <= 15 ? 2 : 2.4};
        cases.push_back({"box-blur", fmt::format("r{}", radius), WindowMean{{2 * radius + 1, 2 * radius + 1}}, goal});
        cases.back().in_regions = radius == 15 || radius == 63;
        cases.back().on_request = radius != 2 && radius != 40 && (radius == 3 || (radius & (radius + 1)) != 0);
    }
    for (const int taps : {7, 15, 31, 63, 127, 385}) {
        cases.push_back({"gaussian-blur", std::to_string(taps), gaussian(taps), {taps <= 31 ? 3.0 : 4.0, 0}});
        cases.back().in_regions = taps == 31;
    }
    Separable unsharp = gaussian(7, -1);
    unsharp.center = 2;
    cases.push_back({"sharpen", "7", unsharp});
    for (const int radius : {8, 127}) {
        cases.push_back({"variable-blur", fmt::format("r{}", radius), VariableBlur{radius}, {0, 8}});
    }
    cases.push_back({"pixelate", "16", Pixelate{16}});
}

/// The example, with an amount of 1.
Case hand_written_3x3() {
    Kernel kernel{3, 3, {-1, -2, -1, -2, 28, -2, -1, -2, -1}};
    for (float& weight : kernel.weights) weight /= 16;
    return {.filter = "custom",
            .parameter = "3x3",
            .op = Custom{load_code("sharpen").code, {1}},
            .imitated = Convolve{kernel}};
}

void add_convolutions(Cases& cases) {
    struct Row {
        int width, height;
        double times_peer;
    };
    for (const Row row : {Row{3, 3, 2.5},
                          {5, 5, 3.3},
                          {4, 6, 2},
                          {7, 7, 3.3},
                          {9, 9, 3.3},
                          {11, 11, 3.3},
                          {15, 15, 5},
                          {31, 31, 8},
                          {63, 63, 8}}) {
        cases.push_back({"convolve",
                         fmt::format("{}x{}", row.width, row.height),
                         random_convolution(row.width, row.height),
                         {row.times_peer, 0}});
        cases.back().in_regions = row.width == 5;
    }
    cases.push_back({"edges", "sobel", Gradient{}});
}

void add_ranks(Cases& cases) {
    for (const int side : {3, 5, 7, 9, 15}) {
        cases.push_back({"median", fmt::format("{0}x{0}", side), Median{side / 2}, side <= 5 ? Goal{3, 0} : Goal{}});
    }
    for (const int side : {3, 5, 15})
        cases.push_back({"dilate", fmt::format("{0}x{0}", side), Extreme{side / 2, true}});
    // OpenCV's CUDA module is 1.6 times as fast as NPP here.
    cases.push_back({"bilateral", "9", Bilateral{}, {3.2, 0}});
}

void add_geometry(Cases& cases) {
    // For linear, twice OpenCV's CUDA module is 2.85 times NPP.
    cases.push_back({"resize", "2x-nearest", Resize{Interpolation::nearest}, {0, 1.2}, 2});
    cases.push_back({"resize", "2x-linear", Resize{Interpolation::linear}, {2.85, 0}, 2});
    cases.push_back({"resize", "2x-cubic", Resize{Interpolation::cubic}, {2, 0}, 2});
    cases.push_back({"resize", "2x-lanczos", Resize{Interpolation::lanczos}, {2, 0}, 2});
    cases.push_back({"resize", "0.5x-nearest", Resize{Interpolation::nearest}, {0, 1.2}, 0.5, 0.5});
    cases.push_back({"resize", "0.5x-linear", Resize{Interpolation::linear}, {0, 1.2}, 0.5});
    cases.push_back({"resize", "0.5x-area", Resize{Interpolation::area}, {0, 1.2}, 0.5});
    cases.push_back({"resize", "0.5x-cubic", Resize{Interpolation::cubic}, {2, 0}, 0.5});
    cases.push_back({"resize", "0.5x-lanczos", Resize{Interpolation::lanczos}, {2, 0}, 0.5});
    cases.push_back({"resize", "0.67x-linear", Resize{Interpolation::linear}, {}, 2.0 / 3});
    cases.push_back({"resize", "0.67x-area", Resize{Interpolation::area}, {}, 2.0 / 3});
    cases.push_back({"resize", "0.3x-area", Resize{Interpolation::area}, {}, 0.3});
    cases.push_back({"resize", "0.1x-area", Resize{Interpolation::area}, {}, 0.1});
    // The matrix turns about the origin; the runner moves that to the frame's centre.
    const double sine = 0.5;
    const double cosine = std::numbers::sqrt3 / 2;
    cases.push_back({"warp", "30-linear", Warp{{cosine, -sine, 0, sine, cosine, 0, 0, 0, 1}}, {0, 1.2}});
    cases.push_back({"flip", "horizontal", Orient{.flip_x = true}});
    cases.push_back({"rotate", "90", Orient{.transpose = true, .flip_x = true}});
}

void add_per_pixel(Cases& cases) {
    const ColorMatrix vivid{{{1.3F, -0.2F, -0.1F, 5}, {-0.1F, 1.2F, -0.1F, 5}, {-0.1F, -0.2F, 1.3F, 5}}};
    cases.push_back({"swap-channels", "bgr", PixelProgram{{Swizzle{{2, 1, 0}}}}, {0, 1.1}});
    cases.push_back({"color", "matrix", PixelProgram{{Recolor{vivid}}}});
    cases.push_back({"color", "gamma", PixelProgram{{Recolor{vivid, 0.8F}}}});
    cases.push_back({"composite", "over", Composite{.opacity = 0.75F}, {1, 0}});
    cases.push_back({"chroma-key", "auto", ChromaKey{}, {0, 1.3}});
    cases.push_back({"difference-key", "matte", Difference{}});
    cases.push_back({"difference-key", "cut", Cut{}});

    constexpr int side = 33;
    auto lut = std::make_shared<Lut>(Lut{{side, true, {32 / 255.F, 32 / 255.F, 32 / 255.F}, {}}, {}});
    for (int index = 0; index < side * side * side; ++index) {
        const auto level = [](int step) { return step % side * 255.0F / (side - 1); };
        lut->entries.push_back({vivid({level(index), level(index / side), level(index / side / side)})});
    }
    cases.push_back({"lut", "33", PixelProgram{{LookUp{lut}}}});
}

}  // namespace

Convolve random_convolution(int width, int height) {
    std::mt19937 random(width * 64 + height);
    std::uniform_real_distribution<float> share(-0.5F, 2.5F);
    Kernel kernel{width, height, std::vector<float>(width * height)};
    for (float& weight : kernel.weights) weight = share(random) / (width * height);
    return {kernel};
}

std::vector<Case> all_cases() {
    Cases cases;
    for (const auto add : {add_per_pixel, add_blurs, add_convolutions, add_ranks, add_geometry}) add(cases);
    cases.push_back(hand_written_3x3());
    return cases;
}

}  // namespace filterdeck::bench
