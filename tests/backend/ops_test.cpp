// Every op on both back ends against the reference. Each test is named Ops.TEST/BACKEND_OP.
#include <fmt/core.h>

#include <tuple>

#include "core/limits.hpp"
#include "tests/backend/trial.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

class Ops : public BackendFixture, public testing::WithParamInterface<std::tuple<std::string, Family>> {
protected:
    void SetUp() override { use_backend(std::get<0>(GetParam())); }

    static const Family& family() { return std::get<1>(GetParam()); }

    /// The same for both back ends.
    static Random seeded(int test) {
        std::uint64_t seed = test + 1000 * GTEST_FLAG_GET(random_seed);
        for (const char letter : std::string_view(family().name)) seed = seed * 131 + letter;
        return Random(seed);
    }

    /// Runs the scenes as one batch.
    void check(const Recipe& recipe, const std::vector<Scene>& scenes, Random& random) {
        std::vector<Trial> trials;
        std::vector<Job> jobs;
        jobs.reserve(scenes.size());
        for (const Scene& scene : scenes) {
            jobs.push_back(trials.emplace_back(backend(), queue(), recipe, scene, random).on_device());
        }
        try {
            queue().run(recipe.op, jobs);
            queue().finish();
        } catch (const std::exception& error) {
            return report(trials[0].describe(recipe.op) + "threw: " + error.what());
        }
        for (std::size_t index = 0; index < trials.size(); ++index) {
            const std::string fault = trials[index].find_fault(queue(), recipe.op);
            report(fault.empty() || jobs.size() == 1 ? fault
                                                     : fmt::format("job {} of {}: {}", index, jobs.size(), fault));
        }
    }

    void check_any(Size size, Random& random, bool region = false) {
        check(family().any(random, size), {{size, random_layout(random), random_content(random), {}, region}}, random);
    }
};

TEST_P(Ops, MatchOnAlignedFrames) {
    Random random = seeded(1);
    for (int variant = 0; variant < family().variants; ++variant) {
        const auto check_frame = [&](Layout layout, Content content) {
            const Size size = random.pick<Size>({{700, 300}, {1283, 211}, {640, 200}});
            check(family().make(variant, random, size), {{size, layout, content, Placement::aligned}}, random);
        };
        check_frame(Layout::rgbx, variant % 2 == 0 ? Content::patches : Content::noise);
        check_frame(Layout::rgba, Content::sparse);
        check_frame(std::array{Layout::gray, Layout::rgb, Layout::rgba}[variant % 3],
                    random.pick({Content::noise, Content::patches}));
    }
}

TEST_P(Ops, MatchOnAwkwardViews) {
    Random random = seeded(2);
    for (int variant = 0; variant < family().variants; ++variant) {
        for (const Layout layout : {Layout::gray, Layout::rgb, Layout::rgbx, Layout::rgba}) {
            const Size size{random.between(1, 150), random.between(1, 70)};
            check(family().make(variant, random, size), {{size, layout, random_content(random), {}, random.one_in(2)}},
                  random);
        }
    }
    for (int round = 0; round < 24; ++round)
        check_any({random.between(1, 90), random.between(1, 50)}, random, round % 2 == 0);
    for (const Size size : {Size{1, 1}, {1, 70}, {70, 1}, {2, 2}, {531, 140}}) check_any(size, random);
}

TEST_P(Ops, MatchAtEveryWidthAndAroundTileSizes) {
    Random random = seeded(3);
    for (int width = 1; width <= 130; ++width) check_any({width, random.between(1, 5)}, random);
    for (const int step : {-1, 0, 1}) {
        for (const int width : {256, 512, 1024, 2048, 4096}) check_any({width + step, 3}, random);
        for (const int height : {16, 32, 64, 128}) check_any({random.between(5, 40), height + step}, random);
    }
}

TEST_P(Ops, MatchInBatches) {
    Random random = seeded(4);
    const auto check_batch = [&](int count, Size largest, std::optional<Layout> layout,
                                 std::optional<Placement> placement) {
        std::vector<Scene> scenes(count);
        for (Scene& scene : scenes) {
            scene = {
                {random.between(largest.width / 8, largest.width), random.between(largest.height / 8, largest.height)},
                layout.value_or(random_layout(random)),
                random_content(random),
                placement,
                random.one_in(3)};
        }
        check(family().make(count > 32 ? 0 : random.between(0, family().variants), random, largest), scenes, random);
    };
    check_batch(40, {60, 24}, Layout::rgbx, Placement::aligned);
    check_batch(12, {80, 40}, {}, {});
    check_batch(4, {80, 40}, Layout::rgba, {});
    check_batch(3, {600, 160}, Layout::rgbx, Placement::aligned);
}

TEST_P(Ops, GiveARegionExactlyItsPartOfTheWhole) {
    Random random = seeded(5);
    for (int round = 0; round < 12; ++round) {
        const Size size{random.between(300, 700), random.between(100, 200)};
        const Recipe recipe = family().any(random, size);
        const Scene scene{size, random.pick({Layout::rgbx, Layout::rgba, random_layout(random)}),
                          random_content(random), Placement::aligned, true};
        Trial part(backend(), queue(), recipe, scene, random);
        const Job job = part.on_device();
        const Image whole = upload(HostImage(recipe.result_size(size), job.target.layout));
        const Job whole_job{job.source, whole.view, {}, job.second};
        queue().run(recipe.op, {&job, 1});
        queue().run(recipe.op, {&whole_job, 1});
        const ImageView same_part = whole.view.part({job.origin.x, job.origin.y, job.target.width, job.target.height});
        const std::string fault = find_difference(download(job.target).view(), download(same_part).view());
        report(fault.empty() ? fault : part.describe(recipe.op) + "unlike the whole " + fault);
    }
}

TEST_P(Ops, MatchOnTheLongestStrips) {
    Random random = seeded(6);
    for (const Size size : {Size{max_frame_side, 5}, {5, max_frame_side}}) {
        check(family().make(0, random, size),
              {{size, random.pick({Layout::rgbx, Layout::rgba}), Content::noise, Placement::aligned}}, random);
    }
}

TEST_P(Ops, MatchOnHugeFrames) {
    Random random = seeded(7);
    constexpr Size size{8192, 4320};
    // Sums over the frame are at their largest with alpha.
    const Recipe recipe = family().make(0, random, size);
    const bool sums = std::holds_alternative<WindowMean>(recipe.op) || std::holds_alternative<VariableBlur>(recipe.op);
    check(recipe, {{size, sums ? Layout::rgba : Layout::rgbx, Content::noise, Placement::aligned}}, random);
}

INSTANTIATE_TEST_SUITE_P(
    , Ops, testing::Combine(testing::Values("cpu", "cuda"), testing::ValuesIn(families().begin(), families().end())),
    [](const auto& test) { return fmt::format("{}_{}", std::get<0>(test.param), std::get<1>(test.param).name); });

}  // namespace
}  // namespace filterdeck::test
