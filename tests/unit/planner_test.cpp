#include "core/plan/planner.hpp"

#include "core/filters/convolve.hpp"
#include "core/filters/handles.hpp"
#include "core/filters/required.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/mask_text.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

const Frame full_hd{.format = PixelFormat::nv12, .size = {1920, 1080}};

Plan plan_of(std::initializer_list<std::string_view> texts, PlanOptions options = {}, const Frame& frame = full_hd) {
    Chain chain;
    for (const std::string_view text : texts) chain.push_back(parse_filter(text));
    return plan_chain(frame, chain, nullptr, options);
}

template <class Kind>
Kind first_op(std::string_view text) {
    return std::get<Kind>(plan_of({text}).steps.at(0).op);
}

TEST(Planner, IdentitiesVanish) {
    for (const std::string_view text : {"box-blur:radius=0",
                                        "box-blur:radius=0:region=1,1,5,5",
                                        "gaussian-blur:sigma=0",
                                        "sharpen:amount=0",
                                        "median:radius=0",
                                        "bilateral:radius=0",
                                        "erode:radius=0",
                                        "pixelate:size=1",
                                        "variable-blur:radius=0",
                                        "convolve:kernel=identity",
                                        "convolve:kernel=0 7 0",
                                        "swap-channels:order=rgb",
                                        "color",
                                        "color:hue=360",
                                        "resize",
                                        "resize:width=1920:method=cubic",
                                        "crop",
                                        "rotate:angle=0",
                                        "warp",
                                        "warp:angle=360",
                                        "composite:background=red:blur=9"}) {
        const Plan plan = plan_of({text});
        EXPECT_TRUE(plan.steps.empty() && plan.inputs[0].program.steps.empty()) << text;
    }
}

TEST(Planner, AKernelTakesTheFastestPath) {
    const auto path = [](const std::string& kernel) {
        return describe_path(parse_filter("convolve:kernel=" + kernel));
    };
    EXPECT_EQ(path("mean"), "dense: 3 x 3 taps");
    EXPECT_EQ(path("motion"), "dense: 9 x 9 taps");
    EXPECT_EQ(path("gaussian5"), "separable: 5 + 5 taps");
    EXPECT_EQ(path("1 2 0 -2 -1; 2 4 0 -4 -2"), "separable: 5 + 2 taps");
    EXPECT_EQ(path("1 2 0 -2 -1; 2 4 0.01 -4 -2"), "dense: 5 x 2 taps");
    EXPECT_EQ(path("np.ones((63, 62))"), "box: the same cost at any size");
    EXPECT_EQ(path("np.ones((5, 5)):bias=1"), "separable: 5 + 5 taps");
    EXPECT_EQ(path("identity"), "skipped: it changes nothing");
    EXPECT_EQ(first_op<WindowMean>("convolve:kernel=np.ones((4, 6))").window, (Size{6, 4}));
    EXPECT_EQ(first_op<Separable>("gaussian-blur:sigma=64").row.size(), 385);
}

TEST(Planner, PerPixelFiltersFoldTogetherAndIntoTheInput) {
    const Plan plan = plan_of({"invert", "swap-channels", "median", "grayscale", "color", "threshold"});
    EXPECT_EQ(plan.inputs[0].program.steps.size(), 2);
    ASSERT_EQ(plan.steps.size(), 2);
    EXPECT_EQ(std::get<PixelProgram>(plan.steps[1].op).steps.size(), 2);

    const Plan turned = plan_of({"invert"}, {}, {.size = {40, 30}, .orientation = {.transpose = true}});
    EXPECT_EQ(turned.inputs[0].program.steps.size(), 1);
    EXPECT_EQ(turned.steps.size(), 1);
}

TEST(Planner, FoldingSparesTheOriginalAndTimedFilters) {
    const Plan compared = plan_of({"invert", "grayscale"}, {.keep_original = true});
    EXPECT_TRUE(compared.inputs[0].program.steps.empty());
    EXPECT_EQ(compared.steps.size(), 1);

    const Plan timed = plan_of({"invert", "color", "grayscale"}, {.keep_apart = true});
    ASSERT_EQ(timed.steps.size(), 2);
    EXPECT_EQ(timed.steps[0].filter, 0);
    EXPECT_EQ(timed.steps[1].filter, 2);
}

TEST(Planner, ARegionCostsOnlyItsArea) {
    for (const FilterType* type : filter_types()) {
        if (!type->keeps_size) continue;
        Filter filter(*type);
        filter.mask.regions = {parse_region("10,20,30,40"), parse_region("-10,50%,40,40")};
        if (type->name == "composite") filter["opacity"] = 0.5;
        if (type->name == "lut") filter["file"] = LutFile{"a.cube", std::make_shared<const Lut>()};
        if (missing_parameter(filter) != nullptr) continue;
        // A key gives an opaque frame alpha, which takes a whole pass.
        const Frame frame{.format = type->name == "chroma-key" ? PixelFormat::rgba : full_hd.format,
                          .size = full_hd.size};
        for (const Step& step : plan_chain(frame, {filter}, nullptr).steps) {
            const Size wanted = std::holds_alternative<FindScreen>(step.op) ? Size{1, 1} : Size{30, 40};
            EXPECT_EQ(step.target.area.size(), wanted) << type->name;
        }
    }
}

TEST(Planner, UnderARegionTheDefaultStrengthGrowsWithIt) {
    EXPECT_EQ(first_op<WindowMean>("box-blur").window.width, 11);
    EXPECT_EQ(first_op<WindowMean>("box-blur:region=0,0,10,10").window.width, 33);
    EXPECT_EQ(first_op<WindowMean>("box-blur:region=0,0,400,400").window.width, 201);
    EXPECT_EQ(first_op<WindowMean>("box-blur:region=0,0,1020,1020").window.width, 511);
    EXPECT_EQ(first_op<WindowMean>("box-blur:radius=5:region=0,0,400,400").window.width, 11);
    EXPECT_EQ(first_op<Pixelate>("pixelate:region=0,0,400,400").cell, 100);
}

TEST(Planner, RefusesWhatCannotApply) {
    const auto message = [](std::initializer_list<std::string_view> texts) { return refusal([&] { plan_of(texts); }); };
    EXPECT_EQ(message({"rotate", "box-blur:radius=0:region=1500,0,50,50"}),
              "box-blur: region 1500,0,50,50 lies outside the picture, which is 1080x1920 here");
    EXPECT_EQ(message({"convolve:divisor=0"}), "convolve: the divisor is 0");
    EXPECT_THAT(message({"crop:x=1920"}), HasSubstr("1920x1080"));
    EXPECT_THAT(message({"resize:scale=9"}), HasSubstr("17280x9720 is over the limit of 16384"));
    EXPECT_THAT(message({"resize:scale=2:width=5"}), HasSubstr("not both"));
    EXPECT_THAT(message({"warp:matrix=1,2,0,2,4,0"}), HasSubstr("flattens"));
    EXPECT_THAT(message({"warp:corners=0,0,9,0,0,9,9,9"}), HasSubstr("convex"));
}

TEST(Handles, WarpCornersFollowTheFilterAndSetIt) {
    const auto near = [](const std::vector<double>& corners) {
        return testing::Pointwise(testing::DoubleNear(1e-9), corners);
    };
    Filter warp = parse_filter("warp:zoom=0.5:angle=90");
    EXPECT_THAT(warp_corners(warp, {40, 20}), near({15, 20, 15, 0, 25, 0, 25, 20}));
    const std::vector<double> dragged = {3, 1, 35, 4, 38, 17, -2, 25};
    set_warp_corners(warp, dragged);
    EXPECT_THAT(warp_corners(warp, {40, 20}), near(dragged));
}

}  // namespace
}  // namespace filterdeck::test
