// What users can see for themselves, stated without the reference.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "tests/backend/describe.hpp"
#include "tests/backend/kernels.hpp"
#include "tests/backend/trial.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

using Row = std::vector<std::uint8_t>;

Convolve dense_mean(int side) {
    return {{side, side, std::vector(side * side, 1 / static_cast<float>(side * side))}};
}

class Promises : public BackendTest {
protected:
    /// A second input, if the op has one, is `second` or else the source.
    HostImage filtered(const Recipe& recipe, const HostImage& source, const HostImage* second = nullptr) {
        const Image input = upload(source);
        const Image other = second != nullptr ? upload(*second) : input;
        const Image output = upload(HostImage(recipe.result_size(source.size), source.layout));
        const Job job{input.view, output.view, {}, other.view};
        queue().run(recipe.op, {&job, 1});
        return download(output.view);
    }

    /// Those that weight colour by alpha.
    static std::vector<Recipe> blurs(Border border) {
        std::vector<Recipe> recipes = {{dense_mean(3)}, {dense_mean(7)},  {dense_mean(15)},    {dense_mean(63)},
                                       {Pixelate{7}},   {Pixelate{1024}}, {VariableBlur{127}}, {Bilateral{5, 255, 5}}};
        for (const int side : {3, 5, 7, 31, 255, 257, 511}) {
            recipes.push_back({WindowMean{{side, side}, border}});
            recipes.push_back({Separable{bell(side), bell(side), 0, border}});
        }
        for (const Interpolation method : {Interpolation::linear, Interpolation::cubic}) {
            recipes.push_back({Warp{{0.8, 0.6, -9.3, -0.6, 0.8, 20.1, 0, 0, 1}, method, border}});
        }
        for (const auto method :
             {Interpolation::linear, Interpolation::cubic, Interpolation::area, Interpolation::lanczos}) {
            recipes.push_back({Resize{method}, 0.37, 1.61});
            recipes.push_back({Resize{method}, 0.5, 0.5});
        }
        return recipes;
    }

    void expect_same(const Recipe& recipe, const HostImage& got, const HostImage& wanted) {
        const std::string fault = find_difference(got.view(), wanted.view());
        report(fault.empty() ? fault : describe_op(recipe.op) + " " + fault);
    }
};

TEST_P(Promises, WhiteStaysWhiteToTheCorners) {
    for (const auto& [layout, size, border] : {std::tuple{Layout::rgbx, Size{300, 70}, Border::replicate},
                                               {Layout::rgba, {300, 70}, Border::reflect},
                                               {Layout::rgb, {21, 9}, Border::wrap},
                                               {Layout::gray, {3, 2}, Border::reflect}}) {
        const HostImage white = random_image(size, layout, 0, Content::white);
        for (const Recipe& recipe : blurs(border)) {
            expect_same(recipe, filtered(recipe, white),
                        random_image(recipe.result_size(size), layout, 0, Content::white));
        }
    }
}

TEST_P(Promises, AWhiteDiscOnTransparentBlackGetsNoGreyFringe) {
    HostImage disc({80, 60}, Layout::rgba);
    for (int index = 0; index < 80 * 60; ++index) {
        const Point at{index % 80, index / 80};
        if (std::hypot(at.x - 40, at.y - 30) < 18) set_pixel(disc.view(), at.x, at.y, {255, 255, 255, 255});
    }
    for (const Recipe& recipe : blurs(Border::constant)) {
        const HostImage white = random_image(recipe.result_size(disc.size), Layout::rgba, 0, Content::white);
        expect_same(recipe, filtered({Composite{}}, filtered(recipe, disc), &white), white);
    }
}

TEST_P(Promises, ALaplacianSaturatesBothWays) {
    HostImage dot({5, 1}, Layout::gray);
    dot.bytes = {0, 0, 200, 0, 0};
    Convolve laplacian{{3, 3, {-1, -1, -1, -1, 8, -1, -1, -1, -1}}};
    EXPECT_EQ(filtered({laplacian}, dot).bytes, (Row{0, 0, 255, 0, 0}));
    laplacian.finish = {.absolute = true, .bias = 9};
    EXPECT_EQ(filtered({laplacian}, dot).bytes, (Row{9, 255, 255, 255, 9}));
}

TEST_P(Promises, ASeparablePassRefusesTooManyWeightsOrNone) {
    const HostImage picture({8, 8}, Layout::rgbx);
    EXPECT_THROW(filtered({Separable{bell(3), bell(Separable::max_taps + 1)}}, picture), Error);
    EXPECT_THROW(filtered({Separable{{}, bell(3)}}, picture), Error);
}

TEST_P(Promises, AKernelIsNotFlippedAndIsAnchoredAtHalfItsSize) {
    HostImage row({4, 1}, Layout::gray);
    row.bytes = {10, 20, 30, 40};
    const auto shifted = [&](Border border) { return filtered({Convolve{{4, 1, {1, 0, 0, 0}}, border}}, row).bytes; };
    EXPECT_EQ(shifted(Border::replicate), (Row{10, 10, 10, 20}));
    EXPECT_EQ(shifted(Border::reflect), (Row{30, 20, 10, 20}));
    EXPECT_EQ(shifted(Border::wrap), (Row{30, 40, 10, 20}));
    EXPECT_EQ(shifted(Border::constant), (Row{0, 0, 10, 20}));
}

TEST_P(Promises, EnlargingByAreaKeepsAnEdgeThatFallsBetweenPixels) {
    HostImage halves({30, 1}, Layout::gray);
    std::fill_n(halves.bytes.begin(), 15, 255);
    Row wanted(52);
    std::fill_n(wanted.begin(), 26, 255);
    EXPECT_EQ(filtered({Resize{Interpolation::area}, 52.0 / 30}, halves).bytes, wanted);
}

TEST_P(Promises, FoldingStepsChangesNoPixel) {
    Random random(1);
    for (const int steps : {2, 3, 8, 16, 17, 33, 64}) {
        const HostImage source = random_image({531, 19}, random.pick({Layout::rgb, Layout::rgbx, Layout::rgba}), steps);
        PixelProgram program;
        HostImage apart = source;
        for (int step = 0; step < steps; ++step) {
            program.steps.push_back(steps == 3 && step == 1 ? Threshold{} : random_step(random));
            apart = filtered({PixelProgram{{program.steps.back()}}}, apart);
        }
        expect_same({program}, filtered({program}, source), apart);
    }
}

TEST_P(Promises, OpsThatChangeWithFramesInFlightGiveWhatASerialRunGives) {
    const HostImage source = random_image({400, 90}, Layout::rgbx, 2, Content::patches);
    const Image input = upload(source);
    std::vector<Recipe> recipes;
    std::vector<Image> outputs;
    Random random(3);
    for (const Family& family : families()) {
        for (int turn = 0; turn < 4; ++turn) {
            recipes.push_back(family.any(random, source.size));
            outputs.push_back(upload(HostImage(recipes.back().result_size(source.size), source.layout)));
        }
    }
    const std::unique_ptr<Queue> queues[] = {backend().create_queue(), backend().create_queue()};
    for (std::size_t frame = 0; frame < recipes.size(); ++frame) {
        const Job job{input.view, outputs[frame].view, {}, input.view};
        // A copy, which is gone before its work is done.
        queues[frame % 2]->run(Op(recipes[frame].op), {&job, 1});
    }
    for (const auto& busy : queues) busy->finish();
    for (std::size_t frame = 0; frame < recipes.size(); ++frame) {
        expect_same(recipes[frame], download(outputs[frame].view), filtered(recipes[frame], source));
    }
}

TEST_P(Promises, MarksGiveOneIntervalBetweenEachTwo) {
    for (int mark = 0; mark < 3; ++mark) queue().mark_time();
    EXPECT_EQ(queue().finish().size(), 2U);
    EXPECT_TRUE(queue().finish().empty());
}

FILTERDECK_ON_BOTH_BACKENDS(Promises);

}  // namespace
}  // namespace filterdeck::test
