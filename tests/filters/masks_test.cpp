#include <cmath>

#include "tests/filters/filter_test.hpp"

namespace filterdeck::test {
namespace {

using namespace std::chrono_literals;

class Masks : public FilterTest {
protected:
    /// How much of each pixel a mask covers, from 0 to 255.
    Rows cover(const std::string& mask, Size size, Time time = {}) {
        const HostImage black = flat(size, {0, 0, 0, 255});
        Frame frame = black.frame();
        frame.time = time;
        frame.duration = 100ms;
        return channel_of(filtered(frame, chain_of({"fill:color=white:" + mask})));
    }

    /// A row as text: # is covered, + partly, and . not at all.
    std::string row(const std::string& mask, Time time = {}) {
        const Rows rows = cover(mask, {16, 9}, time);
        std::string text;
        for (const int level : rows[4]) text += level == 255 ? '#' : level > 0 ? '+' : '.';
        return text;
    }
};

TEST_P(Masks, ShapesAddUpAndClearZonesCutThem) {
    EXPECT_EQ(row("region=1,0,3,9:region=ellipse:8,0,6,9"), ".###....######..");
    EXPECT_EQ(row("region=1,0,12,9:clear=4,0,2,9:clear=11,0,9,9"), ".###..#####.....");
    EXPECT_EQ(row("clear=4,0,2,9"), "####..##########");
    EXPECT_EQ(row("region=1,0,3,9:region=8,0,6,9:invert=true"), "#...####......##");
}

TEST_P(Masks, AnEllipseCoversItsInsideWhollyAndSparesItsCorners) {
    const Rows rows = cover("region=10,5,100,50:shape=ellipse", {120, 60});
    for (int y = 0; y < 60; ++y) {
        for (int x = 0; x < 120; ++x) {
            const double radius = std::hypot((x + 0.5 - 60) / 50, (y + 0.5 - 30) / 25);
            if (radius > 1 && radius < 1.03) continue;
            ASSERT_EQ(rows[y][x], radius <= 1 ? 255 : 0) << x << ',' << y;
        }
    }
}

TEST_P(Masks, TheFeatherNeverEatsIntoWhatIsCovered) {
    EXPECT_EQ(row("region=6,0,3,9:feather=3"), "...+++###+++....");
    EXPECT_EQ(row("region=ellipse:6,0,3,9:feather=3"), "...+++###+++....");
    EXPECT_EQ(row("region=3,0,9,9:feather=3:invert=true"), "###+++...+++####");
    EXPECT_EQ(row("clear=0,0,9,9:feather=3"), "......+++#######");
    const Rows rows = cover("region=0,0,2,1:feather=9", {12, 1});
    EXPECT_TRUE(std::is_sorted(rows[0].rbegin(), rows[0].rend()));
    EXPECT_NEAR(rows[0][6], 138, 1);
}

TEST_P(Masks, OverlappingFeathersAreBlendedOnce) {
    const Rows first = cover("region=10,10,60,8:feather=6", {90, 90});
    const Rows second = cover("region=ellipse:50,5,9,70:feather=6", {90, 90});
    const Rows both = cover("region=10,10,60,8:region=ellipse:50,5,9,70:feather=6", {90, 90});
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 90; ++x) ASSERT_EQ(both[y][x], std::max(first[y][x], second[y][x])) << x << ',' << y;
    }
}

TEST_P(Masks, ATimeRangeHoldsEveryFrameThatShowsWithinIt) {
    const std::string mask = "region=0,0,4,9:from=0:01:to=1.95";
    for (const Time time : {0ms, 900ms, 1950ms}) EXPECT_EQ(row(mask, time), "................") << time.count();
    for (const Time time : {950ms, 1000ms, 1900ms}) EXPECT_EQ(row(mask, time), "####............") << time.count();
    EXPECT_EQ(row("from=1", 0s), "................");
    EXPECT_EQ(row("from=1", 5s), "################");
    EXPECT_EQ(row("region=0,0,4,9:invert=true:to=1", 5s), "................");
}

TEST_P(Masks, ARegionMovesEvenlyBetweenItsKeyFrames) {
    const std::string mask = "region=0,0,2,9@1/50%,0,6,100%@3/30,0,6,9@4";
    EXPECT_EQ(row(mask, 0s), "##..............");
    EXPECT_EQ(row(mask, 2s), "....####........");
    EXPECT_EQ(row(mask, 2125ms), "....#####.......");
    EXPECT_EQ(row(mask, 3s), "........######..");
    EXPECT_EQ(row(mask, 9s), "................");
}

TEST_P(Masks, FillHidesColourAndAlpha) {
    for (const auto& [text, color] :
         {std::pair{"fill", Bytes{0, 0, 0, 255}}, {"fill:color=#10203080", {16, 32, 48, 128}}}) {
        for (const Layout layout : {Layout::rgbx, Layout::rgba}) {
            const HostImage image = random_image({30, 20}, layout, 1);
            const HostImage expected = drawn(
                image.size, [&, inside = color](int x, int y) { return x >= 5 && y >= 7 ? inside : image.at(x, y); },
                Layout::rgba);
            EXPECT_EQ(difference(filtered(image, {text + std::string(":region=5,7,99,99")}), expected), 0) << text;
        }
    }
    const HostImage cut = filtered(random_image({9, 9}, Layout::rgbx, 2), {"fill:color=transparent:region=2,2,5,5"});
    EXPECT_EQ(cut.at(4, 4), (Bytes{0, 0, 0, 0}));
}

TEST_P(Masks, TheDefaultStrengthKeepsGrowingPastTheLargestRadius) {
    // Each region is far larger than the picture, which so shows what the filter makes of a part of it.
    const auto spread = [&](const std::string& name, int stripe) {
        const HostImage stripes = drawn({8192, 4}, [=](int x, int) { return Bytes{x / stripe % 2 * 255, 0, 0, 255}; });
        const Rows rows = channel_of(filtered(stripes, {name + ":region=8,0,8184,8184"}));
        const auto [least, most] = std::minmax_element(rows[2].begin() + 3000, rows[2].begin() + 5000);
        return *most - *least;
    };
    for (const std::string name : {"box-blur", "gaussian-blur", "pixelate"}) EXPECT_LT(spread(name, 1024), 24) << name;
    EXPECT_EQ(spread("box-blur:radius=255", 1024), 255);
}

TEST_P(Masks, EachRegionIsHiddenAtItsOwnStrength) {
    const HostImage image = random_image({300, 200}, Layout::rgbx, 3);
    const HostImage both = filtered(image, {"pixelate:region=0,0,200,200:region=256,16,32,32"});
    EXPECT_EQ(difference(both, filtered(image, {"pixelate:size=50:region=0,0,200,200",
                                                "pixelate:size=16:region=256,16,32,32"})),
              0);
}

FILTERDECK_ON_BOTH_BACKENDS(Masks);

}  // namespace
}  // namespace filterdeck::test
