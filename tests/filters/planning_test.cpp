#include "core/kernels/generators.hpp"
#include "core/pipeline/slot.hpp"
#include "core/plan/planner.hpp"
#include "tests/filters/filter_test.hpp"
#include "tests/support/random.hpp"

namespace filterdeck::test {
namespace {

/// Filters that take a region, and for which the planner keeps the op.
const std::vector<std::string> maskable = {"box-blur:radius=3",
                                           "box-blur:radius=40:border=reflect",
                                           "gaussian-blur:sigma=1.5:border=wrap",
                                           "variable-blur:radius=5",
                                           "variable-blur:map=side.png",
                                           "pixelate:size=5",
                                           "fill:color=#40608080",
                                           "median",
                                           "bilateral:radius=2",
                                           "convolve:kernel=emboss",
                                           "convolve:kernel=motion:border=constant",
                                           "sharpen",
                                           "edges",
                                           "erode:radius=2",
                                           "dilate",
                                           "color:hue=40:gamma=1.3",
                                           "color",
                                           "grayscale",
                                           "invert",
                                           "threshold",
                                           "swap-channels:order=gbr",
                                           "flip",
                                           "flip:direction=both",
                                           "warp:angle=20",
                                           "warp:zoom=0.7:transparent=true",
                                           "composite:background=side.png:opacity=0.4",
                                           "composite:background=side.png:fit=contain:channels=g",
                                           "composite:background=source:blur=2:opacity=0.5",
                                           "chroma-key:color=#30c040",
                                           "chroma-key:shrink=1",
                                           "difference-key:plate=side.png:tolerance=60",
                                           "composite:background=side.png:scale=0.6",
                                           "composite:background=side.png:inset=background:x=0:y=0",
                                           "composite:background=#8040c0",
                                           "composite:background=#8040c080:opacity=0.7"};

/// Counts what a back end is asked to allocate.
class CountingBackend : public Backend {
public:
    explicit CountingBackend(Backend& inner) : inner_(&inner) {}

    std::string_view name() const override { return inner_->name(); }
    std::string description() const override { return inner_->description(); }
    bool is_gpu() const override { return inner_->is_gpu(); }
    std::unique_ptr<Queue> create_queue() override { return inner_->create_queue(); }
    std::unique_ptr<SharedTexture> share_texture(unsigned texture) override { return inner_->share_texture(texture); }
    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        ++allocations;
        return inner_->allocate(memory, bytes);
    }

    int allocations = 0;

private:
    Backend* inner_;
};

class Planning : public FilterTest {
protected:
    Planning() { stills.frames["side.png"] = random_image({23, 31}, Layout::rgbx, 9).frame(); }

    /// The result and, if it was asked for, the original.
    std::pair<HostImage, HostImage> run(const Frame& frame, const Chain& chain, PlanOptions options) {
        Slot slot(backend());
        slot.add(frame, plan_chain(frame, chain, &stills, options));
        slot.launch();
        const Filtered result = slot.collect();
        return {download(result.picture.view), result.original ? download(result.original.view) : HostImage{}};
    }
};

TEST_P(Planning, RegionsGiveExactlyTheWholeFramesResultThere) {
    const auto masked = [](int x, int y) {
        return (x >= 5 && x < 25 && y >= 3 && y < 14) || (x >= 18 && y >= 10 && y < 20) || (x < 2 && y >= 30);
    };
    for (const Layout layout : {Layout::rgbx, Layout::rgba}) {
        const HostImage image = random_image({70, 40}, layout, 2);
        for (std::string text : maskable) {
            const HostImage whole = filtered(image, {text});
            const HostImage expected = drawn(
                image.size, [&](int x, int y) { return (masked(x, y) ? whole : image).at(x, y); }, Layout::rgba);
            text += ":region=5,3,20,11:region=18,25%,99,25%:region=-8,30,9.5,10";
            EXPECT_EQ(difference(filtered(image, {text}), expected), 0) << text;
        }
    }
}

TEST_P(Planning, ADefaultBlurHidesWhatIsUnderARegion) {
    const HostImage stripes = drawn({96, 96}, [](int x, int) { return Bytes{x / 6 % 2 * 255, 0, 0, 255}; });
    for (const std::string name : {"box-blur", "gaussian-blur", "pixelate"}) {
        const Rows rows =
            channel_of(filtered(stripes, {name + ":region=16,16,64,64", "crop:x=16:y=48:width=64:height=1"}));
        EXPECT_THAT(rows[0], testing::Each(testing::AllOf(testing::Ge(95), testing::Le(160)))) << name;
    }
}

Chain random_chain(Random& random) {
    Chain chain;
    for (int count = random.between(1, 7); count > 0; --count) {
        std::string text = maskable[random.between(1, static_cast<int>(maskable.size())) - 1];
        if (random.one_in(3)) text = random.pick({"invert", "swap-channels", "color:contrast=1.3"});
        while (random.one_in(3)) {
            text += ":region=";
            for (const int least : {0, 0, 1, 1}) text += std::to_string(random.between(least, 99)) + "%,";
            text.pop_back();
        }
        if (random.one_in(4))
            text += random.pick({":feather=4", ":invert=true", ":clear=10%,20%,60%,50%:feather=2", ":from=1"});
        if (random.one_in(5))
            text = random.pick({"rotate", "rotate:angle=180", "crop:width=17:height=11", "resize:scale=0.8",
                                "resize:width=33:height=21"});
        chain.push_back(parse_filter(text));
        chain.back().bypassed = random.one_in(10);
    }
    return chain;
}

TEST_P(Planning, PlannedAndUnplannedChainsAgree) {
    for (int seed = 0; seed < 400; ++seed) {
        Random random(seed);
        HostImage image = random_image({random.between(1, 60), random.between(1, 40)},
                                       random.pick({Layout::rgbx, Layout::rgba}), seed);
        Frame frame = image.frame();
        frame.orientation = {random.one_in(4), random.one_in(4), random.one_in(4)};
        const Chain chain = random_chain(random);
        const PlanOptions options{.keep_original = random.one_in(3), .keep_apart = random.one_in(5)};
        const auto [planned, original] = run(frame, chain, options);
        SCOPED_TRACE("seed " + std::to_string(seed) + ": " + format_arguments(chain));
        EXPECT_EQ(difference(planned, run(frame, chain, {.optimize = false}).first), 0);
        if (options.keep_original) {
            EXPECT_EQ(difference(original, filtered(frame, {})), 0);
        }
    }
}

TEST_P(Planning, AKernelsFasterPathIsWithinOneOfTheDenseOne) {
    for (const Layout layout : {Layout::rgbx, Layout::rgba}) {
        const Frame frame = random_image({50, 30}, layout, 3).frame();
        for (const std::string kernel :
             {"np.ones((4,6)):border=wrap", "np.ones((5,5))/50:bias=9", "gaussian5:border=constant",
              "1 2 0 -2 -1; 2 4 0 -4 -2:abs=true", "[1;2;3;4;5;6]", "-1 -2 -3 -4; -2 -4 -6 -8"}) {
            const Chain chain = chain_of({"convolve:kernel=" + kernel});
            EXPECT_LE(difference(filtered(frame, chain), run(frame, chain, {.optimize = false}).first), 1) << kernel;
        }
    }
}

TEST_P(Planning, AKernelThatChangesEveryFrameGivesWhatASerialRunDoes) {
    const Frame frame = random_image({160, 90}, Layout::rgbx, 4).frame();
    std::vector<Chain> chains;
    for (int index = 0; index < 24; ++index) {
        chains.push_back(chain_of({"convolve"}));
        chains.back()[0]["kernel"] =
            index % 2 == 0 ? motion_kernel(3 + index, 17 * index) : gaussian_kernel(index / 6.0);
    }
    Pipeline pipeline(backend(), nullptr);
    std::vector<Filtered> results;
    for (const Chain& chain : chains) {
        if (pipeline.full()) results.push_back(pipeline.collect());
        pipeline.submit(frame, Chain(chain));
    }
    while (!pipeline.empty()) results.push_back(pipeline.collect());
    for (std::size_t index = 0; index < chains.size(); ++index) {
        EXPECT_EQ(difference(download(results.at(index).picture.view), filtered(frame, chains[index])), 0) << index;
    }
}

TEST_P(Planning, ChangingAParameterAllocatesNoBuffers) {
    CountingBackend counting(backend());
    Pipeline pipeline(counting, &stills);
    const Frame frame = random_image({64, 48}, Layout::rgbx, 5).frame();
    Chain chain = chain_of({"box-blur", "convolve", "color", "gaussian-blur:region=8,8,20,20", "warp",
                            "composite:background=side.png:opacity=0.5"});
    const auto run_frames = [&](int first, int end) {
        for (int index = first; index < end; ++index) {
            chain[0]["radius"] = index;
            chain[1]["kernel"] = disc_kernel(index);
            chain[2]["hue"] = chain[3]["sigma"] = chain[4]["angle"] = 1.5 * index;
            chain[3].mask.regions[0].places[0].x.amount = index;
            pipeline.submit(frame, chain);
            pipeline.collect();
        }
    };
    run_frames(1, 7);
    const int warm = counting.allocations;
    EXPECT_GT(warm, 0);
    run_frames(0, 16);
    EXPECT_EQ(counting.allocations, warm);
}

FILTERDECK_ON_BOTH_BACKENDS(Planning);

}  // namespace
}  // namespace filterdeck::test
