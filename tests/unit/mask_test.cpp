#include "core/plan/mask.hpp"

#include <random>

#include "core/plan/areas.hpp"
#include "core/plan/planner.hpp"
#include "core/plan/region.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/mask_text.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

using namespace std::chrono_literals;

std::string mask_read_back(const std::string& mask) {
    return format_mask(parse_filter("fill:" + mask).mask);
}

TEST(MaskText, ReadsWhatPeopleType) {
    const std::pair<std::string, std::string> cases[] = {
        {"Region=Ellipse 1, 2, 3, 4", ":region=ellipse:1,2,3,4"},
        {"region=1,2,3,4:region=rect:5,6,7,8:shape=ELLIPSE", ":region=1,2,3,4:region=rectangle:5,6,7,8:shape=ellipse"},
        {"region=5,6,7,8 @ 1:30 ; 1,2,3,4@0.04s;", ":region=1,2,3,4@0.04/5,6,7,8@90"},
        {"to=1:00:00.5:invert=yes:from=10:feather=8", ":feather=8:invert=true:from=10:to=3600.5"},
        {"feather=0:invert=false:faces=false:shape=rectangle", ""},
    };
    for (const auto& [typed, written] : cases) EXPECT_EQ(mask_read_back(typed), written) << typed;

    const Scratch scratch;
    const std::string path = scratch.write("track.txt", "\ufeffellipse\r\n1,2,3,4@0\r\n \r\n5\t6\t7\t8 @2\r\n");
    EXPECT_EQ(mask_read_back("region=@" + path), ":region=ellipse:1,2,3,4@0/5,6,7,8@2");
    for (const char* saved :
         {"1;2;3;4@0\n5;6;7;8@2\n", "\"1\",\"2\",\"3\",\"4@0\"\n\"5\",\"6\",\"7\",\"8@2\"\n",
          "1,2,3,4@0,\n,,,\n5,6,7,8@2,\n", "Number plate, take 2\nx,y,w,h@time\n1,2,3,4@0\n5,6,7,8@2"}) {
        EXPECT_EQ(mask_read_back("region=@" + scratch.write("saved.csv", saved)), ":region=1,2,3,4@0/5,6,7,8@2")
            << saved;
    }
    EXPECT_THROW(mask_read_back("region=@" + scratch.write("gap.csv", "NaN,2,3,4@0\n5,6,7,8@2")), UsageError);
}

TEST(MaskText, ErrorsNameTheCause) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"shape=star", "rectangle or ellipse"},
        {"region=star:1,2,3,4", "rectangle or ellipse"},
        {"region=", "X,Y,W,H"},
        {"region=ellipse:", "X,Y,W,H"},
        {"region=1,2,3,4/5,6,7,8", "needs @TIME"},
        {"region=1,2,3,4@1/5,6,7,8@0:01", "the time of another"},
        {"region=1,2,3,4@soon", "MM:SS"},
        {"feather=-1", "from 0 to 1000"},
        {"feather=1:feather=2", "feather is given twice"},
        {"fether=1", "did you mean 'feather'?"},
        {"from=-1", "from must be seconds"},
        {"from=2:to=2", "later than from"},
    };
    for (const auto& test : cases)
        EXPECT_THAT(refusal([&] { mask_read_back(test.first); }), HasSubstr(test.second)) << test.first;
    EXPECT_THAT(refusal([] { parse_filter("crop:from=1"); }), HasSubstr("changes the picture's size"));
}

TEST(MaskText, NoFilterHasAParameterOfAMasksName) {
    for (const FilterType* type : filter_types()) {
        for (const Parameter& parameter : type->parameters)
            EXPECT_EQ(std::ranges::count(mask_keys(), parameter.name), 0) << type->name << ':' << parameter.name;
    }
}

TEST(KeyFrames, AreAddedMovedAndRemovedFrameByFrame) {
    constexpr Time frame = 33'366'667ns;
    constexpr Size size{100, 100};
    Region region = parse_region("10%,0,20,20");
    toggle_key(region, size, frame, frame);
    move_region(region, {50, 0, 20, 20}, 5 * frame, frame);
    move_region(region, {50, 40, 20, 20}, 5 * frame, frame);
    toggle_key(region, size, 2 * frame, frame);
    EXPECT_EQ(format_region(region), "10%,0,20,20@0.033/20,10,21,21@0.067/50,40,20,20@0.167");
    EXPECT_EQ(figure_at(region, size, 5 * frame).bounds, (Rect{50, 40, 20, 20}));
    EXPECT_EQ(neighboring_key(region, 2 * frame, frame, -1), 33ms);
    EXPECT_EQ(neighboring_key(region, 2 * frame, frame, 1), 167ms);
    EXPECT_EQ(neighboring_key(region, 5 * frame, frame, 1), std::nullopt);

    for (const int number : {1, 2, 5}) toggle_key(region, size, number * frame, frame);
    EXPECT_EQ(format_region(region), "50,40,20,20");
}

TEST(MaskPlan, ARegionThatNeverMeetsThePictureIsAnErrorAtAnyTime) {
    const auto masks = [](const std::string& mask) {
        return masks_of(parse_filter("fill:" + mask), {100, 50}, {}, {});
    };
    for (const std::string mask : {"region=0,50,9,9:from=60", "region=0,50,9,9:feather=20",
                                   "region=0,50,9,9:invert=true", "region=0,60,9,9@0/50,70,9,9@1",
                                   "region=-20,40,9,9@0/-20,90,9,9@1/50,90,9,9@2", "region=ellipse:95,45,100,100"}) {
        EXPECT_THAT(refusal([&] { masks(mask); }), HasSubstr("100x50")) << mask;
    }
    EXPECT_NO_THROW(masks("region=-20,0,9,9@0/120,0,9,9@1"));
}

TEST(MaskPlan, FacesGetAFewStrengthsThatFitTheirSizes) {
    const std::vector<Rect> faces = {{0, 0, 20, 24}, {99, 0, 900, 1000}, {50, 0, 40, 50}, {0, 99, 600, 700}};
    const auto masks = [&](const std::string& text) { return masks_of(parse_filter(text), {1920, 1080}, {}, faces); };
    const std::vector<Mask> automatic = masks("box-blur:faces=true");
    ASSERT_EQ(automatic.size(), 2);
    EXPECT_EQ(automatic[0].hiding_radius, 16);
    EXPECT_EQ(automatic[1].hiding_radius, 256);
    EXPECT_EQ(masks("box-blur:faces=true:radius=9").size(), 1);
    EXPECT_EQ(masks("invert:faces=true").size(), 1);
    EXPECT_EQ(masks_of(parse_filter("fill:faces=true:invert=true"), {9, 9}, {}, std::nullopt)[0].stencil, nullptr);
}

TEST(MaskPlan, AreasHoldEachCoveredPixelOnce) {
    std::mt19937 bits(1);
    const auto any_figure = [&](unsigned most) {
        const auto below = [&](unsigned end) { return static_cast<int>(bits() % end); };
        return Figure{{below(70) - 10, below(70) - 10, 1 + below(most), 1 + below(most)}, static_cast<Shape>(below(2))};
    };
    for (int round = 0; round < 40; ++round) {
        Stencil stencil{.clear = {any_figure(50)}, .feather = round % 3};
        for (int count = 0; count <= round / 2; ++count) stencil.covered.push_back(any_figure(40));
        const std::vector<Rect> areas = areas_of(stencil, {50, 50});
        for (int index = 0; index < 50 * 50; ++index) {
            const Rect pixel{index % 50, index / 50, 1, 1};
            float cover = 0;
            for (const Figure& figure : stencil.covered)
                cover = with_figure(cover, figure, stencil.feather, pixel.x, pixel.y);
            cover = without_figure(cover, stencil.clear[0], stencil.feather, pixel.x, pixel.y);
            const auto holders =
                std::ranges::count_if(areas, [&](Rect area) { return !intersect(area, pixel).empty(); });
            ASSERT_TRUE(holders == 1 || (holders == 0 && cover < 1e-6)) << "round " << round << ", pixel " << index;
        }
    }
}

TEST(MaskPlan, CostFollowsTheMaskedArea) {
    const auto pixels_written = [](const std::string& text) {
        int pixels = 0;
        for (const Step& step : plan_chain({.size = {1000, 1000}}, {parse_filter(text)}, nullptr).steps)
            pixels += step.target.area.width * step.target.area.height;
        return pixels;
    };
    // The filter's own op, and the blend.
    EXPECT_EQ(pixels_written("median:region=ellipse:100,100,40,40:feather=5"), 2 * 50 * 50);
    EXPECT_EQ(pixels_written("median:region=0,0,1000,990:invert=true"), 2 * 1000 * 10);
    EXPECT_EQ(pixels_written("median:region=100,100,40,40:from=5"), 0);
}

}  // namespace
}  // namespace filterdeck::test
