#include <cmath>

#include "tests/filters/filter_test.hpp"

namespace filterdeck::test {
namespace {

class Neighborhood : public FilterTest {};

const std::vector<std::string> blurs = {"box-blur:radius=1",
                                        "box-blur:radius=4",
                                        "box-blur:radius=255",
                                        "gaussian-blur:sigma=2",
                                        "gaussian-blur:sigma=64",
                                        "convolve:kernel=gaussian",
                                        "convolve:kernel=motion",
                                        "convolve:kernel=np.ones((63,63))",
                                        "pixelate:size=7",
                                        "variable-blur:radius=127",
                                        "bilateral",
                                        "resize:scale=0.37",
                                        "resize:scale=1.7"};

TEST_P(Neighborhood, WhiteStaysWhiteToTheCorners) {
    constexpr Bytes white = {255, 255, 255, 255};
    for (const std::string& blur : blurs) {
        const HostImage result = filtered(flat({37, 23}, white), {blur});
        EXPECT_EQ(difference(result, flat(result.size, white)), 0) << blur;
    }
}

TEST_P(Neighborhood, ABlurredWhiteDiscHasNoGreyFringe) {
    const auto pixel = [](int x, int y) {
        return std::hypot(x - 20, y - 16) < 9 ? Bytes{255, 255, 255, 255} : Bytes{};
    };
    const HostImage disc = drawn({41, 33}, pixel, Layout::rgba);
    for (const std::string& blur : blurs) {
        const HostImage result = filtered(disc, {blur, "composite:background=white"});
        EXPECT_EQ(difference(result, flat(result.size, {255, 255, 255, 255})), 0) << blur;
    }
}

TEST_P(Neighborhood, BoxBlurReadsEachBorder) {
    const Rows rows = {{90, 0, 0, 27}};
    EXPECT_EQ(rows_after("box-blur:radius=1", rows), (Rows{{60, 30, 9, 18}}));
    EXPECT_EQ(rows_after("box-blur:radius=1:border=reflect", rows), (Rows{{30, 30, 9, 9}}));
    EXPECT_EQ(rows_after("box-blur:radius=1:border=wrap", rows), (Rows{{39, 30, 9, 39}}));
    EXPECT_EQ(rows_after("box-blur:radius=1:border=constant", rows), (Rows{{10, 10, 3, 3}}));
}

TEST_P(Neighborhood, AKernelIsAppliedAsWritten) {
    const Rows rows = {{10, 20, 30}, {40, 50, 60}};
    EXPECT_EQ(rows_after("convolve:kernel=0 0 1", rows), (Rows{{20, 30, 30}, {50, 60, 60}}));
    EXPECT_EQ(rows_after("convolve:kernel=1 0; 0 0", rows), (Rows{{10, 10, 20}, {10, 10, 20}}));
    EXPECT_EQ(rows_after("convolve:kernel=[1 1]/10", rows), (Rows{{2, 3, 5}, {8, 9, 11}}));
    EXPECT_EQ(rows_after("convolve:kernel=1:divisor=0.5:bias=-30", rows), (Rows{{0, 10, 30}, {50, 70, 90}}));
}

TEST_P(Neighborhood, ALaplacianSaturates) {
    const Rows rows = {{0, 0, 100, 0, 20}};
    EXPECT_EQ(rows_after("convolve:kernel=laplacian", rows), (Rows{{0, 255, 0, 255, 0}}));
    EXPECT_EQ(rows_after("convolve:kernel=laplacian4:abs=true", rows), (Rows{{0, 100, 200, 120, 20}}));
    EXPECT_EQ(rows_after("convolve:kernel=laplacian4:bias=128", rows), (Rows{{128, 228, 0, 248, 108}}));
    EXPECT_EQ(color_after("convolve:kernel=laplacian", {9, 9, 9, 77}), (Bytes{0, 0, 0, 77}));
}

TEST_P(Neighborhood, WeightsThatCancelButForRoundingAreNotDivided) {
    EXPECT_EQ(rows_after("convolve:kernel=0.1 0.2 -0.3", {{200, 100, 0, 0}}), (Rows{{30, 40, 10, 0}}));
}

TEST_P(Neighborhood, GaussianBlurAndSharpenFollowTheBell) {
    // The taps for sigma 1 are 0.0044, 0.0540, 0.2420, 0.3991 and back.
    EXPECT_EQ(rows_after("gaussian-blur:sigma=1", {{0, 0, 0, 200, 0, 0, 0}}), (Rows{{1, 11, 48, 80, 48, 11, 1}}));
    EXPECT_EQ(rows_after("sharpen:amount=2", {{100, 100, 100, 150, 100, 100, 100}}),
              (Rows{{100, 95, 76, 210, 76, 95, 100}}));
}

TEST_P(Neighborhood, EdgesIsTheGradientsMagnitude) {
    const HostImage slope = drawn({5, 5}, [](int x, int y) { return Bytes{3 * x + 4 * y, 9, 2 * x, 255}; });
    EXPECT_EQ(filtered(slope, {"edges"}).at(2, 2), (Bytes{40, 0, 16, 255}));
    EXPECT_EQ(filtered(slope, {"edges:gain=0.5"}).at(2, 2), (Bytes{20, 0, 8, 255}));
}

TEST_P(Neighborhood, RankFiltersPickANeighbor) {
    const Rows rows = {{5, 5, 200, 9, 9, 0, 9}};
    EXPECT_EQ(rows_after("median", rows), (Rows{{5, 5, 9, 9, 9, 9, 9}}));
    EXPECT_EQ(rows_after("erode", rows), (Rows{{5, 5, 5, 9, 0, 0, 0}}));
    EXPECT_EQ(rows_after("dilate:radius=2", rows), (Rows{{200, 200, 200, 200, 200, 9, 9}}));
}

TEST_P(Neighborhood, BilateralSmoothsNoiseAndKeepsAnEdge) {
    EXPECT_EQ(rows_after("bilateral", {{20, 20, 21, 20, 20, 220, 220, 219, 220, 220}}),
              (Rows{{20, 20, 20, 20, 20, 220, 220, 220, 220, 220}}));
}

TEST_P(Neighborhood, PixelateAveragesEachCell) {
    EXPECT_EQ(rows_after("pixelate:size=2", {{0, 4, 10}, {8, 4, 30}, {1, 3, 7}}),
              (Rows{{4, 4, 20}, {4, 4, 20}, {2, 2, 7}}));
}

TEST_P(Neighborhood, VariableBlurIsSharpInItsFocus) {
    const HostImage checks = drawn({41, 41}, [](int x, int y) { return Bytes{(x + y) % 2 * 254, 0, 0, 255}; });
    const auto sharp_at = [&](const std::string& settings, int x, int y) {
        const int value = filtered(checks, {"variable-blur:radius=4:falloff=5" + settings}).at(x, y)[0];
        EXPECT_TRUE(value == checks.at(x, y)[0] || std::abs(value - 127) <= 3) << value;
        return value == checks.at(x, y)[0];
    };
    EXPECT_TRUE(sharp_at("", 5, 20));
    EXPECT_FALSE(sharp_at("", 20, 5));
    EXPECT_TRUE(sharp_at(":y=12", 20, 5));
    EXPECT_TRUE(sharp_at(":angle=45", 33, 7));
    EXPECT_FALSE(sharp_at(":angle=45", 7, 7));
    EXPECT_TRUE(sharp_at(":focus=circle", 21, 21));
    EXPECT_FALSE(sharp_at(":focus=circle", 5, 20));
    stills.frames["map.png"] = drawn({41, 2}, [](int x, int) { return Bytes{x < 20 ? 0 : 255, 0, 0, 255}; }).frame();
    EXPECT_TRUE(sharp_at(":map=map.png", 5, 5));
    EXPECT_FALSE(sharp_at(":map=map.png", 30, 20));
}

FILTERDECK_ON_BOTH_BACKENDS(Neighborhood);

}  // namespace
}  // namespace filterdeck::test
