#include "app/media/export.hpp"

#include <numeric>
#include <random>

#include "app/media/faces/export_faces.hpp"
#include "core/text/filter_text.hpp"
#include "tests/faces/missing_finder.hpp"
#include "tests/faces/painted_faces.hpp"
#include "tests/media/kit/clips.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using Script = std::function<bool(long)>;

constexpr Size clip_size{160, 144};  // Just large enough for NVDEC.

class FaceExport : public BackendTest {
protected:
    /// Makes `in.mp4`, at 25 frames a second.
    static void make_clip(int frames, const std::function<HostImage(int)>& picture) {
        std::string bytes;
        for (int frame = 0; frame < frames; ++frame) {
            const HostImage image = picture(frame);
            bytes.append(image.bytes.begin(), image.bytes.end());
        }
        write_file("in.raw", bytes);
        ffmpeg("-f rawvideo -pix_fmt rgb0 -s 160x144 -i in.raw -pix_fmt yuv420p -crf 8 -g 10 -preset ultrafast in.mp4");
    }

    std::vector<HostImage> render(const std::string& mask = "") {
        settings.chain = {parse_filter("fill:color=#0000ff:faces=true" + mask)};
        result = Export(backend(), settings).run();
        return frames_of(settings.output);
    }

    void miss(Script frames) { settings.face_finder = std::make_shared<MissingFinder>(finder, std::move(frames)); }

    static std::vector<int> each(const std::vector<HostImage>& frames, int (*count)(const HostImage&)) {
        std::vector<int> counts(frames.size());
        std::ranges::transform(frames, counts.begin(), count);
        return counts;
    }

    ScratchFolder folder;
    std::shared_ptr<PatchFinder> finder = std::make_shared<PatchFinder>();
    ExportSettings settings{.input = "in.mp4",
                            .output = "out.y4m",
                            .source = {.decoder = DecoderChoice::nvdec},
                            .overwrite = true,
                            .face_finder = finder};
    ExportResult result;
};

TEST_P(FaceExport, CoversAFaceFromEdgeToEdgeThoughTheDetectorMissesThreeFramesInTen) {
    make_clip(40, [](int frame) { return painted(clip_size, {{{5 * frame - 26, 50 + frame % 3 * 2, 30, 36}, red}}); });
    std::mt19937 random(1);
    for (const auto& script : {Script(three_in_ten), Script([&](long) { return random() % 10 < 3; })}) {
        miss(script);
        const std::vector<HostImage> frames = render();
        ASSERT_EQ(frames.size(), 40);
        EXPECT_THAT(each(frames, red_in), Each(0));
        const std::vector<int> filled = each(frames, blue_in);
        EXPECT_LT(std::accumulate(filled.begin(), filled.end(), 0), 3 * 40 * 30 * 36);
    }
}

TEST_P(FaceExport, CoversBothSidesOfACutAndThenLetsGo) {
    make_clip(40, [](int frame) {
        return frame < 12 ? painted(clip_size, {{{10, 10, 30, 30}, red}})
                          : painted(clip_size, {{{100, 90, 40, 40}, green}}, 40);
    });
    miss([](long frame) { return frame >= 9 && frame < 16; });
    const std::vector<HostImage> frames = render();
    EXPECT_THAT(each(frames, red_in), Each(0));
    EXPECT_THAT(each(frames, green_in), Each(0));
    EXPECT_LT(frames.at(25).at(25, 25)[2], 60);
    EXPECT_EQ(finder->searches, 40 - 7);
    EXPECT_THAT(result.notes, Contains("covered 2 faces, at most 1 at once, in 40 of 40 frames"));
}

TEST_P(FaceExport, KnowsTheFacesJustOutsideThePartAskedFor) {
    make_clip(40, [](int) { return painted(clip_size, {{{60, 60, 30, 30}, red}}); });
    settings.from = 800ms;
    settings.to = 960ms;
    for (const long seen : {18, 26}) {
        miss([seen](long frame) { return frame != seen; });
        EXPECT_THAT(each(render(), red_in), testing::ElementsAre(0, 0, 0, 0)) << seen;
    }
}

TEST_P(FaceExport, LeavesAChosenFaceClearButNotTheOneInItsPlaceAfterACut) {
    make_clip(30, [](int frame) {
        const Rect place{10 + 2 * frame, 10, 30, 30};
        return frame < 20 ? painted(clip_size, {{place, red}, {{100, 100, 30, 30}, green}})
                          : painted(clip_size, {{place, red}}, 40);
    });
    const std::vector<HostImage> frames = render(":clear-face=35,25@0.2");
    const std::vector<int> shown = each(frames, red_in);
    EXPECT_THAT(std::span(shown).first(20), Each(testing::Ge(28 * 28)));
    EXPECT_THAT(std::span(shown).subspan(20), Each(0));
    EXPECT_THAT(each(frames, green_in), Each(0));
}

TEST_P(FaceExport, CoversWhoeverCrossesAChosenFace) {
    // They meet and turn back, which a tracker takes for passing each other.
    make_clip(30, [](int frame) {
        const int apart = 4 * std::abs(frame - 15);
        return painted(clip_size, {{{65 - apart, 50, 30, 30}, red}, {{67 + apart, 54, 30, 30}, green}});
    });
    const std::vector<HostImage> frames = render(":clear-face=20,65@0");
    EXPECT_GT(red_in(frames.at(3)), 0);
    EXPECT_THAT(each(frames, green_in), Each(0));
}

TEST_P(FaceExport, SaysPlainlyThatItFoundNone) {
    make_clip(3, [](int) { return painted(clip_size, {}); });
    EXPECT_THAT(each(render(), blue_in), Each(0));
    EXPECT_THAT(result.notes, Contains(HasSubstr("found no faces")));
    EXPECT_EQ(result.faces, 0);
}

TEST_P(FaceExport, StopsAndLeavesNothingIfTheDetectorFails) {
    make_clip(30, [](int) { return painted(clip_size, {{{60, 60, 30, 30}, red}}); });
    for (const int searches : {0, 20}) {
        finder->searches = 0;
        finder->works_for = searches;
        EXPECT_THROW(render(), FaceError);
        EXPECT_EQ(folder.listing(), "in.mp4 in.raw");
    }
}

TEST_P(FaceExport, ALiveOutputGoesOnCoveredWholeIfTheDetectorFails) {
    settings.chain = {parse_filter("fill:faces=true")};
    finder->works_for = 5;
    ExportFaces faces(backend(), settings, false);
    std::vector<bool> marked;
    for (int number = 0; number < 7; ++number) {
        Frame frame = painted(clip_size, {{{60, 60, 30, 30}, red}}).frame();
        frame.time = number * 40ms;
        faces.mark(frame);
        marked.push_back(frame.faces != nullptr);
    }
    EXPECT_THAT(marked, testing::ElementsAre(false, false, false, true, true, false, false));
    faces.report(result);
    EXPECT_EQ(result.damage, "the detector broke");
    EXPECT_THAT(result.notes, Contains("covered 1 face in 2 of 7 frames; 5 of 7 frames were covered whole"));
}

TEST_P(FaceExport, DoesNotSearchForAChainWithoutFaces) {
    make_clip(2, [](int) { return painted(clip_size, {}); });
    settings.chain = {parse_filter("box-blur"), parse_filter("fill:faces=true")};
    settings.chain[1].bypassed = true;
    EXPECT_EQ(Export(backend(), settings).run().faces, std::nullopt);
    EXPECT_EQ(finder->searches, 0);
}

FILTERDECK_ON_BOTH_BACKENDS(FaceExport);

}  // namespace
}  // namespace filterdeck::test
