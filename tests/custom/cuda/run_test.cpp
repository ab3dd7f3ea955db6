#include <fmt/core.h>

#include <deque>

#include "core/custom/code_runtime.hpp"
#include "gpu/custom/cuda_code_runtime.hpp"
#include "tests/backend/guarded_image.hpp"
#include "tests/filters/filter_test.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

std::shared_ptr<const CustomCode> function_of(const std::string& body, const std::string& type = "float3") {
    return parse_code("test.cu",
                      fmt::format("{} filter(Sampler source, int x, int y, float time) {{ {} }}", type, body));
}

class Running : public FilterTest {
protected:
    HostImage result_of(const Custom& op, const HostImage& image) {
        const Image source = upload(image);
        const Image target = upload(image);
        const Job job{source.view, target.view};
        queue().run(op, {&job, 1});
        return download(target.view);
    }

    /// In one batch of parts of pictures of many sizes, at any alignment.
    void expect_same_as(const Op& imitated, const Custom& op, Layout layout) {
        Random random(static_cast<int>(layout));
        std::deque<GuardedImage> sources;
        std::deque<GuardedImage> targets;
        std::vector<Job> jobs;
        for (int index = 0; index < 20; ++index) {
            const Size size =
                index < 5 ? Size{index + 1, 5 - index} : Size{random.between(1, 150), random.between(1, 50)};
            const Point origin =
                index % 2 == 0 ? Point{} : Point{random.between(0, size.width - 1), random.between(0, size.height - 1)};
            const Size rest{size.width - origin.x, size.height - origin.y};
            const Size part =
                index % 4 < 2 ? rest : Size{random.between(1, rest.width), random.between(1, rest.height)};
            sources.emplace_back(backend(), GuardedImage::Shape{size, layout, random_placement(random)}, random);
            targets.emplace_back(backend(), GuardedImage::Shape{part, layout, random_placement(random), 2}, random);
            paint(sources.back().host(), Content::noise, index);
            sources.back().upload(queue());
            targets.back().upload(queue());
            jobs.push_back({sources.back().device(), targets.back().device(), origin});
        }
        queue().run(op, jobs);
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            targets[index].download(queue());
            EXPECT_EQ(targets[index].find_damage(), "");
            EXPECT_EQ(find_fault(imitated, {sources[index].host(), targets[index].host(), jobs[index].origin}), "")
                << sources[index].describe();
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, Running, testing::Values("cuda"), [](const auto& test) { return test.param; });

TEST_P(Running, AHandWritten3x3IsAConvolutionInEveryLayout) {
    Kernel kernel{3, 3, {-1, -2, -1, -2, 28, -2, -1, -2, -1}};
    for (float& weight : kernel.weights) weight /= 16;
    for (const Layout layout : {Layout::gray, Layout::rgb, Layout::rgbx, Layout::rgba})
        expect_same_as(Convolve{kernel}, {load_code("sharpen").code, {1}}, layout);
}

TEST_P(Running, BordersAreThoseOfOtherFilters) {
    for (int border = 0; border < 4; ++border) {
        const auto code = function_of(fmt::format("return source.rgba(x + 70, y - 9, Border({}));", border), "float4");
        const Warp shift{{1, 0, 70, 0, 1, -9, 0, 0, 1}, Interpolation::nearest, static_cast<Border>(border)};
        for (const Layout layout : {Layout::rgbx, Layout::rgba}) expect_same_as(shift, {code}, layout);
    }
}

TEST_P(Running, NoPositionReadsOutsideThePicture) {
    const auto wild = function_of(
        "const float nan = sqrtf(-1 - time), far = 1 / time; float3 sum = {};"
        "for (int b = 0; b < 3; ++b) sum += source(nan, far, Border(b)) + source(-far, 1e30f, Border(b))"
        "    + source(2147483647, -2147483647 - 1, Border(b)) + source(x * 100000LL, 4000000000U, Border(b));"
        "return sum / 12;");
    EXPECT_EQ(result_of({wild}, flat({5, 3}, {10, 20, 30, 255})), flat({5, 3}, {10, 20, 30, 255}));
}

TEST_P(Running, ResultsAreInterpolatedRoundedAndSaturated) {
    const Custom between{function_of("return source(x + 0.25f, y + 0.5f);")};
    EXPECT_EQ(channel_of(result_of(between, grays({{0, 40}, {100, 140}}))), (Rows{{60, 90}, {110, 140}}));
    const Custom extremes{function_of("return {time, -time, sqrtf(-time)};"), {}, 2};
    EXPECT_EQ(result_of(extremes, flat({1, 1}, {9, 9, 9, 77})).at(0, 0), (Bytes{255, 0, 0, 77}));
}

TEST_P(Running, ARegionIsThatPartOfTheWholeAndAlphaReachesTheChain) {
    const HostImage image = random_image({97, 61}, Layout::rgbx, 1);
    const HostImage whole = filtered(image, {"custom:file=ripple"});
    const auto patched = [&](int x, int y) { return (x >= 13 && x < 53 && y >= 7 && y < 28 ? whole : image).at(x, y); };
    EXPECT_GT(difference(whole, image), 50);
    EXPECT_EQ(difference(filtered(image, {"custom:file=ripple:region=13,7,40,21"}), drawn(image.size, patched)), 0);

    const HostImage framed = filtered(image, {"custom:file=porthole:softness=1", "composite:background=#ff0000"});
    EXPECT_EQ(framed.at(0, 0), (Bytes{255, 0, 0, 255}));
    EXPECT_EQ(framed.at(48, 30), image.at(48, 30));
    EXPECT_FALSE(make_cuda_code_runtime(0)->crash());
}

}  // namespace
}  // namespace filterdeck::test
