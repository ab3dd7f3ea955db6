#include "core/text/cube_file.hpp"
#include "tests/filters/filter_test.hpp"

namespace filterdeck::test {
namespace {

class Colors : public FilterTest {};

TEST_P(Colors, EachFilterMapsAColorAndKeepsAlpha) {
    const std::pair<std::string, Bytes> cases[] = {
        {"swap-channels", {50, 100, 200}},
        {"swap-channels:order=gbr", {100, 50, 200}},
        {"swap-channels:order=rrb", {200, 200, 50}},
        {"invert", {55, 155, 205}},
        {"grayscale", {118, 118, 118}},
        {"threshold:level=117", {255, 255, 255}},
        {"threshold:level=118", {0, 0, 0}},
        {"color:brightness=60", {255, 160, 110}},
        {"color:contrast=1.5", {236, 86, 11}},
        {"color:contrast=0.5:brightness=-10", {154, 104, 79}},
        {"color:saturation=0.5", {159, 109, 84}},
        {"color:hue=180", {35, 135, 185}},
        {"color:gamma=2", {226, 160, 113}},
    };
    for (const int alpha : {255, 90}) {
        for (auto [text, expected] : cases) {
            expected[3] = alpha;
            EXPECT_EQ(color_after(text, {200, 100, 50, alpha}), expected) << text;
        }
    }
}

TEST_P(Colors, HueTurnsFromRedTowardsGreenAndLeavesGrey) {
    const Bytes turned = color_after("color:hue=120", {160, 100, 100, 255});
    EXPECT_GT(turned[1], std::max(turned[0], turned[2]) + 20);
    EXPECT_EQ(color_after("color:hue=77:saturation=3", {90, 90, 90, 255}), (Bytes{90, 90, 90, 255}));
}

TEST_P(Colors, ALutMapsEveryPixel) {
    const HostImage image = random_image({19, 7}, Layout::rgbx, 1);
    const auto through = [&](std::string_view cube) {
        Filter lut(find_filter_type("lut"));
        lut["file"] = LutFile{"test.cube", std::make_shared<const Lut>(parse_cube(cube))};
        return filtered(image.frame(), {lut});
    };
    EXPECT_EQ(difference(through("LUT_1D_SIZE 3\n1 1 1\n.5 .5 .5\n0 0 0"), filtered(image, {"invert"})), 0);
    EXPECT_EQ(difference(through("LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1"),
                         filtered(image, {"swap-channels"})),
              0);
}

TEST_P(Colors, CompositeMixesTheChosenChannels) {
    const std::string over = "composite:background=#0a141e";
    EXPECT_EQ(color_after(over + ":channels=rb", {200, 100, 50, 255}), (Bytes{200, 20, 50, 255}));
    EXPECT_EQ(color_after(over + ":opacity=0.5", {200, 100, 50, 255}), (Bytes{105, 60, 40, 255}));
    EXPECT_EQ(color_after(over, {200, 100, 50, 51}), (Bytes{48, 36, 34, 255}));
    EXPECT_EQ(color_after("composite:background=transparent:opacity=0.2", {200, 100, 50, 255}),
              (Bytes{200, 100, 50, 51}));
}

TEST_P(Colors, CompositeFitsAndBlursTheBackground) {
    stills.frames["wide.png"] = grays({{10, 20, 30, 40, 50, 60}, {10, 20, 30, 40, 50, 60}}).frame();
    const auto background = [&](const std::string& settings, Size size) {
        return channel_of(filtered(flat(size, {0, 0, 0, 0}), {"composite:background=wide.png" + settings}));
    };
    EXPECT_EQ(background("", {2, 2}), (Rows{{30, 40}, {30, 40}}));
    EXPECT_EQ(background(":fit=stretch", {2, 2}), (Rows{{20, 50}, {20, 50}}));
    EXPECT_EQ(background(":fit=contain", {3, 3}), (Rows{{0, 0, 0}, {15, 35, 55}, {0, 0, 0}}));
    EXPECT_EQ(background(":fit=stretch:blur=1", {2, 1}), (Rows{{30, 40}}));
    stills.frames["wide.png"].orientation = {.flip_x = true};
    EXPECT_EQ(background("", {2, 2}), (Rows{{40, 30}, {40, 30}}));
}

TEST_P(Colors, TheSourceAsBackgroundIsUnfiltered) {
    const HostImage result = filtered(flat({2, 1}, {200, 100, 50, 255}),
                                      {"invert:region=0,0,1,1", "composite:background=source:channels=r"});
    EXPECT_EQ(result.at(0, 0), (Bytes{55, 100, 50, 255}));
    EXPECT_EQ(result.at(1, 0), (Bytes{200, 100, 50, 255}));
}

FILTERDECK_ON_BOTH_BACKENDS(Colors);

}  // namespace
}  // namespace filterdeck::test
