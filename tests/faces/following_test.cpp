// Faces are found in the source, and covered wherever the filters before have taken them.
#include "core/faces/faces.hpp"
#include "core/pipeline/pipeline.hpp"
#include "core/plan/planner.hpp"
#include "core/text/filter_text.hpp"
#include "tests/faces/painted_faces.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

constexpr Size frame_size{120, 80};
constexpr Rect place{70, 10, 20, 24};
constexpr std::string_view cover = "fill:color=#0000ff:faces=true";

Frame with_face(Frame frame, FaceBox area) {
    frame.faces = std::make_shared<Faces>(Faces{{{.area = area}}});
    return frame;
}

class OneSidePicture final : public SideInputs {
public:
    Frame frame_at(const std::string& /*input*/, Time /*time*/) override {
        return painted({60, 60}, {{face, green}}).frame();
    }
    std::shared_ptr<const Faces> faces_in(const Frame& frame) override {
        ++searches;
        return can_search ? with_face(frame, FaceBox::of(face).grown(2, 2)).faces : nullptr;
    }

    static constexpr Rect face{10, 20, 15, 15};
    bool can_search = true;
    int searches = 0;
};

class FacesFollow : public BackendTest {
protected:
    HostImage run(std::initializer_list<std::string_view> filters) {
        Chain chain;
        for (const std::string_view filter : filters) chain.push_back(parse_filter(filter));
        Pipeline pipeline(backend(), &side, 1);
        pipeline.submit(frame, chain);
        return download(pipeline.collect().picture.view);
    }

    Frame frame = with_face(painted(frame_size, {{place, red}}).frame(), FaceBox::of(place).grown(1, 1));
    OneSidePicture side;
};

TEST_P(FacesFollow, EveryFilterThatMovesOrCopiesPixels) {
    for (const std::string_view before :
         {"crop:x=60:y=5:width=25", "flip", "flip:direction=vertical", "rotate:angle=90", "rotate:angle=270",
          "resize:scale=2.5", "resize:width=50:height=90", "warp:angle=30", "warp:zoom=1.6",
          "warp:corners=20,10,110,0,100,80,0,60", "warp:zoom=0.4:border=wrap", "warp:zoom=0.3:angle=10:border=reflect",
          "flip:region=0,0,50%,100%", "warp:angle=180:region=0,40,60,40:feather=3",
          "composite:background=source:scale=0.4:x=0"}) {
        SCOPED_TRACE(before);
        const int bare = red_in(run({before}));
        const HostImage covered = run({before, cover});
        EXPECT_GT(bare, 0);
        EXPECT_EQ(red_in(covered), 0);
        EXPECT_LT(blue_in(covered), 3 * bare);
    }
}

TEST_P(FacesFollow, TheWayThatAStoredFrameIsMadeUpright) {
    for (int turn = 0; turn < 8; ++turn) {
        frame.orientation = {(turn & 1) != 0, (turn & 2) != 0, (turn & 4) != 0};
        frame.shown = {frame.orientation(frame_size).width * 3 / 2, frame.orientation(frame_size).height};
        frame = with_face(frame, Patch(run({}).view(), 0).box);
        const HostImage covered = run({cover});
        EXPECT_EQ(red_in(covered), 0) << turn;
        EXPECT_EQ(blue_in(covered), frame.faces->all[0].area.area()) << turn;
    }
}

TEST_P(FacesFollow, AnEllipseOrAFeatherLiesOutsideThem) {
    EXPECT_EQ(red_in(run({"fill:faces=true:shape=ellipse:feather=8"})), 0);
}

TEST_P(FacesFollow, NotThroughACustomFilterWhichIsThereforeRefused) {
    const Filter custom = parse_filter("custom:file=glow");
    EXPECT_THROW(plan_chain(frame, {custom, parse_filter(cover)}, nullptr), UsageError);
    EXPECT_NO_THROW(plan_chain(frame, {parse_filter(cover), custom}, nullptr));
}

TEST_P(FacesFollow, NotOutOfACrop) {
    EXPECT_EQ(blue_in(run({"crop:width=60", "resize:scale=2", cover})), 0);
}

TEST_P(FacesFollow, AWarpThatPutsThemOnTheHorizon) {
    const std::string_view warp = "warp:matrix=1,0,0,0,1,0,-0.0125,0,1:zoom=0.05";
    EXPECT_GT(red_in(run({warp})), 0);
    EXPECT_EQ(red_in(run({warp, cover})), 0);
}

TEST_P(FacesFollow, IntoTheSourceThatALaterFilterBringsBack) {
    EXPECT_EQ(red_in(run({cover, "composite:background=source:opacity=0"})), 0);
    EXPECT_EQ(red_in(run({"flip", cover, "composite:background=source:scale=0.3:x=0"})), 0);
    // The key takes the face for the screen, so that the background alone holds it.
    EXPECT_EQ(red_in(run({"chroma-key:color=#ff0000", cover, "composite:background=source:blur=1:opacity=0"})), 0);
}

TEST_P(FacesFollow, OutOfASidePictureWhichIsSearchedOnlyIfItShows) {
    const std::string_view inset = "composite:background=other.png:inset=background:scale=0.5:x=0";
    EXPECT_GT(green_in(run({cover, inset})), 0);
    EXPECT_EQ(side.searches, 0);

    const HostImage covered = run({inset, cover});
    EXPECT_EQ(red_in(covered) + green_in(covered), 0);
    EXPECT_LT(blue_in(covered), 40 * 40);

    side.can_search = false;
    const HostImage unsearched = run({inset, cover});
    EXPECT_EQ(green_in(unsearched), 0);
    EXPECT_GT(blue_in(unsearched), 40 * 40);
}

TEST_P(FacesFollow, AFrameThatNobodyHasSearchedIsCoveredWhole) {
    frame.faces = nullptr;
    EXPECT_EQ(blue_in(run({cover})), frame_size.width * frame_size.height);
    EXPECT_EQ(blue_in(run({"fill:color=#0000ff:faces=true:invert=true"})), frame_size.width * frame_size.height);
    frame.faces = std::make_shared<Faces>();
    EXPECT_EQ(blue_in(run({cover})), 0);
}

TEST_P(FacesFollow, ALargeFaceLosesItsFeatures) {
    // Two eyes, each a fifth as wide as a face of 1000 pixels, keep under a third of their contrast.
    const Bytes black{0, 0, 0, 255};
    frame =
        with_face(painted({1100, 1100}, {{{250, 350, 200, 100}, black}, {{650, 350, 200, 100}, black}}, 200).frame(),
                  FaceBox::of({50, 50, 1000, 1000}));
    for (const std::string_view filter : {"box-blur:faces=true", "gaussian-blur:faces=true", "pixelate:faces=true"}) {
        const HostImage hidden = run({filter});
        for (const int x : {350, 750}) EXPECT_GT(hidden.at(x, 400)[0], 200 * 2 / 3) << filter;
    }
}

FILTERDECK_ON_BOTH_BACKENDS(FacesFollow);

}  // namespace
}  // namespace filterdeck::test
