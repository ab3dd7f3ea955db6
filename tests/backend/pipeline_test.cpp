#include "core/pipeline/pipeline.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text/filter_text.hpp"
#include "tests/backend/counting_backend.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

ImageView rgbx_view(const Frame& frame) {
    return {frame.planes[0].data, frame.planes[0].pitch, frame.size.width, frame.size.height};
}

class Pipelines : public BackendTest {
protected:
    Filtered filter_one(const HostImage& picture, const Chain& chain, const Extras& extras) {
        Pipeline pipeline(backend(), nullptr);
        pipeline.submit(picture.frame(), chain, extras);
        return pipeline.collect();
    }

    /// Checks that a white picture fitted into `size` fills just `inner` of it, amid black.
    void expect_fitted(Size picture, Size size, Rect inner) {
        const Filtered result = filter_one(random_image(picture, Layout::rgbx, 0, Content::white), {},
                                           {.packing = Packing{.format = PixelFormat::rgbx, .size = size}});
        const HostImage wanted(size, Layout::rgbx);
        paint(wanted.view().part(inner), Content::white, 0);
        EXPECT_EQ(find_difference(rgbx_view(result.packed), wanted.view()), "");
    }
};

TEST_P(Pipelines, RepeatTheLastRowAndColumnUpToTheSizeMultiple) {
    const HostImage picture = random_image({33, 17}, Layout::rgbx, 1);
    const Frame packed = filter_one(picture, {}, {.packing = Packing{.size_multiple = 2}}).packed;
    EXPECT_EQ(packed.size, (Size{34, 18}));
    EXPECT_EQ(packed.memory, Memory::host);
    EXPECT_EQ(find_pack_fault(picture.view(), packed), "");
}

TEST_P(Pipelines, FitAPictureOfAnotherSizeBetweenBlackBars) {
    expect_fitted({40, 40}, {160, 80}, {40, 0, 80, 80});
    expect_fitted({400, 100}, {160, 80}, {0, 20, 160, 40});
    expect_fitted({1, 900}, {160, 80}, {79, 0, 1, 80});
}

TEST_P(Pipelines, AddNoBarForARoundedSizeOfTheSameShape) {
    expect_fitted({107, 60}, {320, 180}, {0, 0, 320, 180});
}

TEST_P(Pipelines, GiveTheOriginalAndATimeForEachFilter) {
    const HostImage picture = random_image({50, 20}, Layout::rgbx, 2);
    const Filtered result = filter_one(picture, {parse_filter("invert"), parse_filter("box-blur:radius=2")},
                                       {.original = true, .timings = true});
    EXPECT_EQ(find_difference(download(result.original.view).view(), picture.view()), "");
    EXPECT_EQ(result.filter_microseconds.size(), 2U);
}

TEST_P(Pipelines, GiveEachFrameInFlightItsOwnKernelAndStopAllocating) {
    constexpr int frames = 12;
    const auto picture = [](int frame) { return random_image({300, 80}, Layout::rgbx, frame); };
    const auto chain = [](int frame) {
        return Chain{parse_filter(fmt::format("convolve:kernel=0 -1 {}; -1 9 -1; 2 -1 0", frame))};
    };
    const Extras extras{.packing = Packing{.format = PixelFormat::rgbx}};
    CountingBackend counting(backend());
    Pipeline pipeline(counting, nullptr);
    int submitted = 0;
    int warm_allocations = 0;
    for (int frame = 0; frame < frames; ++frame) {
        for (; submitted < frames && !pipeline.full(); ++submitted) {
            pipeline.submit(picture(submitted).frame(), chain(submitted), extras);
        }
        const Filtered serial = filter_one(picture(frame), chain(frame), extras);
        EXPECT_EQ(find_difference(rgbx_view(pipeline.collect().packed), rgbx_view(serial.packed)), "") << frame;
        if (frame == 3) warm_allocations = counting.allocations();
    }
    EXPECT_EQ(counting.allocations(), warm_allocations);
}

TEST_P(Pipelines, StayUsableAfterAFilterRefusesAFrame) {
    const HostImage picture = random_image({20, 20}, Layout::rgbx, 3);
    Pipeline pipeline(backend(), nullptr);
    EXPECT_THROW(pipeline.submit(picture.frame(), {parse_filter("box-blur:region=50,50,5,5")}), UsageError);
    EXPECT_TRUE(pipeline.empty());
    pipeline.submit(picture.frame(), {});
    EXPECT_EQ(find_difference(download(pipeline.collect().picture.view).view(), picture.view()), "");
}

FILTERDECK_ON_BOTH_BACKENDS(Pipelines);

}  // namespace
}  // namespace filterdeck::test
