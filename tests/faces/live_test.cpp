// The window's preview, and the outputs that it feeds.
#include "core/playback/look_runner.hpp"
#include "core/playback/shown_faces.hpp"
#include "core/text/filter_text.hpp"
#include "tests/faces/missing_finder.hpp"
#include "tests/faces/painted_faces.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

using namespace std::chrono_literals;

constexpr Size live_size{200, 100};

/// While it is held, searches do not end.
class HeldFinder final : public FaceFinder {
public:
    std::future<std::vector<Detection>> find(Request request) override {
        thorough.push_back(request.thorough);
        return held ? waiting.emplace_back().get_future() : patches.find(std::move(request));
    }
    int frames_at_once() const override { return 1; }

    PatchFinder patches;
    bool held = false;
    std::vector<std::promise<std::vector<Detection>>> waiting;
    std::vector<bool> thorough;
};

class WithFinder final : public SideInputs {
public:
    Frame frame_at(const std::string& input, Time /*time*/) override { throw Error("there is no " + input); }
    std::shared_ptr<FaceFinder> face_finder() override {
        if (!finder) throw FaceError("no model");
        return finder;
    }

    std::shared_ptr<FaceFinder> finder;
};

class LiveCover : public BackendTest {
protected:
    LiveCover() { provider.finder = finder; }

    void add_tap(bool single = false) {
        const auto take = [this](const Frame& frame) {
            const ImageView view{frame.planes[0].data, frame.planes[0].pitch, frame.size.width, frame.size.height};
            tapped_red.push_back(Patch(view, 0).pixels);
            tapped_blue.push_back(Patch(view, 2).pixels);
        };
        look.taps.push_back({{parse_filter("fill:color=#0000ff:faces=true")}, {PixelFormat::rgbx}, take, true, single});
    }

    /// Gives the preview.
    HostImage play(int number, int face_x, bool fresh = true) {
        Frame frame = painted(live_size, {{{face_x, 30, 24, 30}, red}}).frame();
        frame.duration = 33ms;
        frame.time = number * frame.duration;
        LookRunner runner(backend(), &provider);
        runner.add(frame, std::make_shared<const Look>(look), fresh, seat);
        runner.launch();
        const Picture picture = runner.collect();
        shown = picture.faces;
        return download(picture.filtered.view);
    }

    static constexpr int whole = live_size.width * live_size.height;
    std::shared_ptr<HeldFinder> finder = std::make_shared<HeldFinder>();
    WithFinder provider;
    Seat seat;
    Look look{{parse_filter("fill:color=#0000ff:faces=true")}};
    std::shared_ptr<const ShownFaces> shown;
    std::vector<int> tapped_red;
    std::vector<int> tapped_blue;
};

TEST_P(LiveCover, AnOutputShowsNoFaceFromItsFirstFrameThroughMissesSeeksAndLoops) {
    provider.finder = std::make_shared<MissingFinder>(finder, three_in_ten);
    look.chain.clear();  // The window may be showing less than is recorded.
    add_tap();
    for (int number = 0; number < 25; ++number) play(number, 6 * number);
    EXPECT_LT(tapped_blue.back(), 3 * 24 * 30);
    for (int number = 100; number < 106; ++number) play(number, 20);
    for (int number = 0; number < 6; ++number) play(number, 150);
    EXPECT_THAT(tapped_red, testing::AllOf(testing::SizeIs(37), testing::Each(0)));
    EXPECT_LT(tapped_blue.back(), whole / 4);
}

TEST_P(LiveCover, AnOutputWaitsForEachFramesOwnSearch) {
    for (int number = 0; number < 6; ++number) play(number, 10);
    add_tap();
    play(5, 10, false);
    play(6, 160);
    EXPECT_THAT(tapped_red, testing::ElementsAre(0, 0));
    EXPECT_THAT(tapped_blue, testing::Each(testing::Lt(whole / 4)));
}

TEST_P(LiveCover, ThePreviewRunsAheadWithACoverThatGrows) {
    for (int number = 0; number < 6; ++number) EXPECT_EQ(red_in(play(number, 4 * number)), 0);
    finder->held = true;
    int covered = 0;
    for (int number = 6; number < 30; ++number) {
        const HostImage preview = play(number, 4 * number);
        EXPECT_EQ(red_in(preview), 0) << number;
        EXPECT_GT(blue_in(preview), std::exchange(covered, blue_in(preview))) << number;
    }
    finder->held = false;
    EXPECT_EQ(red_in(play(200, 170)), 0);
}

TEST_P(LiveCover, ASnapshotAndAPausedPictureAreSearchedWithCareAndOnce) {
    seat.resting = true;
    play(0, 10);
    EXPECT_TRUE(seat.unsettled);
    play(0, 10, false);
    play(0, 10, false);
    EXPECT_FALSE(seat.unsettled);

    seat.resting = false;
    add_tap(true);
    play(100, 50);
    EXPECT_THAT(finder->thorough, testing::ElementsAre(false, true, true));
    EXPECT_THAT(tapped_blue, testing::ElementsAre(testing::AllOf(testing::Gt(24 * 30), testing::Lt(3 * 24 * 30))));
}

TEST_P(LiveCover, EverythingIsCoveredWholeWithoutADetector) {
    add_tap();
    finder->patches.works_for = 5;
    for (int number = 0; number < 5; ++number) play(number, 10);
    EXPECT_LT(tapped_blue.back(), whole);
    EXPECT_EQ(blue_in(play(5, 10)), whole);
    EXPECT_EQ(tapped_blue.back(), whole);
    EXPECT_EQ(shown->trouble, "the detector broke");

    seat = {};
    provider.finder = nullptr;
    EXPECT_EQ(blue_in(play(0, 10)), whole);
    EXPECT_EQ(tapped_blue.back(), whole);
    EXPECT_EQ(shown->trouble, "no model");
}

TEST_P(LiveCover, AFaceIsChosenWhereItShowsAndIsKnownAgainAfterALoop) {
    look.chain.insert(look.chain.begin(), parse_filter("flip"));
    for (int number = 0; number < 8; ++number) play(number, 10 + number);
    ASSERT_EQ(shown->all.size(), 1);
    EXPECT_TRUE(shown->all[0].area.contains(170, 45));

    set_clear(look.chain[1], shown->all[0], true);
    look.chain[1] = parse_filter(format_filter(look.chain[1]));
    EXPECT_EQ(red_in(play(8, 18)), 24 * 30);
    EXPECT_EQ(red_in(play(0, 10)), 24 * 30);

    set_clear(look.chain[1], shown->all[0], false);
    EXPECT_EQ(red_in(play(1, 11)), 0);
    EXPECT_THAT(look.chain[1].mask.clear_faces, testing::IsEmpty());
}

FILTERDECK_ON_BOTH_BACKENDS(LiveCover);

}  // namespace
}  // namespace filterdeck::test
