#include "core/pipeline/plan_runner.hpp"

#include "core/error.hpp"
#include "core/pipeline/pipeline.hpp"
#include "core/plan/planner.hpp"
#include "core/text/filter_text.hpp"
#include "tests/backend/counting_backend.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

class PlanRunners : public BackendTest {
protected:
    using Launches = std::vector<std::size_t>;
    using Texts = std::vector<const char*>;

    static Chain chain_of(const Texts& texts) {
        Chain chain;
        for (const char* text : texts) chain.push_back(parse_filter(text));
        return chain;
    }

    Launches run(std::span<BoundPlan> plans) {
        CountingBackend counting(backend());
        PlanRunner runner(backend());
        const std::unique_ptr<Queue> counted = counting.create_queue();
        runner.run(*counted, plans);
        counted->finish();
        return counting.take_launches();
    }

    HostImage alone(const Frame& frame, const Chain& chain) {
        Pipeline pipeline(backend(), nullptr);
        pipeline.submit(frame, chain);
        return download(pipeline.collect().picture.view);
    }

    /// Runs the frames as one batch, and holds each result to that of its frame alone.
    Launches run_batch(const std::vector<Frame>& frames, const Texts& texts) {
        const Chain chain = chain_of(texts);
        std::vector<BoundPlan> plans(frames.size());
        for (std::size_t index = 0; index < frames.size(); ++index)
            plans[index].plan = plan_chain(frames[index], chain, nullptr);
        Launches launches = run(plans);
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const HostImage got = download(plans[index].result().view);
            EXPECT_EQ(find_difference(got.view(), alone(frames[index], chain).view()), "") << "frame " << index;
        }
        return launches;
    }

    static HostImage converted(const HostImage& image, Layout layout) {
        HostImage result(image.size, layout);
        for (int y = 0; y < image.size.height; ++y) {
            for (int x = 0; x < image.size.width; ++x) set_pixel(result.view(), x, y, image.at(x, y));
        }
        return result;
    }

    /// Runs a chain from one image of the caller's to another, or with no `to` in place. Gives the count of launches.
    std::size_t run_bound(Layout from, std::optional<Layout> to, const Texts& texts) {
        SCOPED_TRACE(testing::PrintToString(texts) + " from layout " + std::to_string(static_cast<int>(from)));
        const Chain chain = chain_of(texts);
        const HostImage picture = random_image({45, 31}, from, 7);
        const HostImage wide = converted(picture, std::max(from, Layout::rgbx));
        const HostImage wanted = converted(alone(wide.frame(), chain), to.value_or(from));
        const Image input = upload(picture);
        const Image result = to ? upload(HostImage(wanted.size, *to)) : input;

        BoundPlan bound = bind_plan(plan_chain(stand_in_for(input.view), chain, nullptr), input.view, result.view);
        const std::size_t launches = run({&bound, 1}).size();
        EXPECT_EQ(find_difference(download(result.view).view(), wanted.view()), "");
        EXPECT_TRUE(!to || download(input.view) == picture) << "the input was written";
        return launches;
    }

    static Frame noise(Size size) { return random_image(size, Layout::rgbx, size.width).frame(); }
};

TEST_P(PlanRunners, LaunchEachOpOnceForFramesOfAnySize) {
    std::vector<Frame> frames(16);
    for (int index = 0; index < 16; ++index) frames[index] = noise({20 + 9 * index, 50 - index});
    EXPECT_EQ(run_batch(frames, {"median:radius=1", "invert", "dilate:radius=2"}), (Launches{16, 16, 16}));
}

TEST_P(PlanRunners, LetAFrameWithMoreStepsCatchUp) {
    std::vector<Frame> frames = {noise({30, 20}), noise({40, 24}), noise({50, 20})};
    frames[1].orientation = {.transpose = true};
    // The second frame is turned first, and the third has the size already.
    EXPECT_EQ(run_batch(frames, {"median:radius=1", "resize:width=50:height=20:method=nearest", "erode:radius=1"}),
              (Launches{1, 3, 2, 3}));
}

TEST_P(PlanRunners, ShareALaunchAmongIndependentStepsOfOnePlan) {
    const Image input = upload(random_image({40, 20}, Layout::rgbx, 1));
    const auto launches = [&](Rect second_area, ImageId second_source) {
        BoundPlan bound{.images = {input}};
        Plan& plan = bound.plan;
        plan.add_image({input.view.size()});
        plan.result = plan.add_image({input.view.size()});
        const Rect first_area{0, 0, 10, 10};
        plan.steps = {{Median{}, plan.whole(0), {1, first_area}},
                      {Median{}, Operand{second_source, first_area}, {1, second_area}}};
        return run({&bound, 1});
    };
    EXPECT_EQ(launches({10, 0, 10, 10}, 0), (Launches{2}));
    EXPECT_EQ(launches({9, 0, 10, 10}, 0), (Launches{1, 1})) << "both write one pixel";
    EXPECT_EQ(launches({10, 0, 10, 10}, 1), (Launches{1, 1})) << "the second reads what the first writes";
}

TEST_P(PlanRunners, PatchManyRegionsOfManyFramesInTwoLaunches) {
    EXPECT_EQ(run_batch({noise({60, 40}), noise({70, 30})},
                        {"median:radius=1:region=0,0,9,9:region=20,5,12,9:region=40,20,9,7"}),
              (Launches{6, 6}));
}

TEST_P(PlanRunners, HideACrowdOfOverlappingEllipsesWithOneRunOfEachOp) {
    std::string text = "box-blur:shape=ellipse:feather=3";
    for (int face = 0; face < 100; ++face)
        text += ":region=" + std::to_string(face * 37 % 300) + ',' + std::to_string(face * 53 % 190) + ",12,15";
    const Launches launches = run_batch({noise({320, 200})}, {text.c_str()});
    ASSERT_EQ(launches.size(), 2U);
    EXPECT_LE(launches[0], 150U);
}

TEST_P(PlanRunners, WorkOnTheCallersImagesWithNoCopy) {
    for (const Layout layout : {Layout::gray, Layout::rgb, Layout::rgbx, Layout::rgba}) {
        EXPECT_EQ(run_bound(layout, layout, {}), 1U);
        EXPECT_EQ(run_bound(layout, layout, {"invert"}), 1U);
        EXPECT_EQ(run_bound(layout, layout, {"median:radius=1"}), 1U);
        EXPECT_EQ(run_bound(layout, layout, {"erode:radius=1", "invert", "rotate:angle=90"}), 3U);
        EXPECT_EQ(run_bound(layout, layout, {"median:radius=1:region=3,4,10,9"}), 3U);
    }
}

TEST_P(PlanRunners, WorkInPlace) {
    for (const Layout layout : {Layout::gray, Layout::rgb, Layout::rgbx, Layout::rgba}) {
        EXPECT_EQ(run_bound(layout, {}, {}), 0U);
        EXPECT_EQ(run_bound(layout, {}, {"median:radius=1"}), 2U);
        EXPECT_EQ(run_bound(layout, {}, {"median:radius=1:region=3,4,10,9"}), 2U);
    }
}

TEST_P(PlanRunners, ConvertBetweenTheCallersLayouts) {
    const char* red = "composite:background=#ff0000:opacity=0.5";
    EXPECT_EQ(run_bound(Layout::rgb, Layout::gray, {"median:radius=1", "grayscale"}), 2U);
    EXPECT_EQ(run_bound(Layout::rgb, Layout::rgba, {"median:radius=1"}), 2U);
    EXPECT_EQ(run_bound(Layout::rgbx, Layout::rgba, {"median:radius=1"}), 1U);
    run_bound(Layout::gray, Layout::rgb, {red, "median:radius=1"});
    run_bound(Layout::gray, Layout::gray, {red, "grayscale"});
}

TEST_P(PlanRunners, RefuseAResultOfAnotherSize) {
    const Image input = upload(HostImage({8, 8}, Layout::rgb));
    const Plan plan = plan_chain(stand_in_for(input.view), chain_of({"resize:scale=2"}), nullptr);
    EXPECT_THROW(bind_plan(plan, input.view, input.view), Error);
}

TEST_P(PlanRunners, ServeAPipelineWhoseBatchLacksARefusedFrame) {
    const Chain chain = chain_of({"invert:region=25,0,5,5"});
    const Frame frames[] = {noise({30, 20}), noise({20, 20}), noise({40, 10})};
    Pipeline pipeline(backend(), nullptr);
    pipeline.add(frames[0], chain);
    EXPECT_THROW(pipeline.add(frames[1], chain), UsageError);
    pipeline.add(frames[2], chain);
    pipeline.launch();
    for (const Frame& frame : {frames[0], frames[2]})
        EXPECT_EQ(find_difference(download(pipeline.collect().picture.view).view(), alone(frame, chain).view()), "");
    EXPECT_TRUE(pipeline.empty());
}

FILTERDECK_ON_BOTH_BACKENDS(PlanRunners);

}  // namespace
}  // namespace filterdeck::test
