// With the real model and real faces, from the shared folder.
#include <fmt/core.h>

#include "app/media/export.hpp"
#include "app/media/faces/search_passes.hpp"
#include "core/text/filter_text.hpp"
#include "tests/faces/painted_faces.hpp"
#include "tests/faces/shared_folder.hpp"
#include "tests/faces/variable.hpp"
#include "tests/media/kit/clips.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

class RealFaces : public BackendTest {
protected:
    void SetUp() override {
        if (!std::filesystem::is_directory(shared_folder() + "/models"))
            GTEST_SKIP() << "there is no " << shared_folder();
        BackendTest::SetUp();
    }

    ExportResult render(const std::string& input, Chain chain = {}) const {
        chain.push_back(parse_filter("fill:color=#0000ff:faces=true"));
        return Export(backend(), {.input = input, .output = "out.png", .chain = chain, .overwrite = true}).run();
    }

    std::string media = shared_folder() + "/media/";
    Variable models{"FILTERDECK_MODELS", shared_folder() + "/models"};
    ScratchFolder folder;
};

TEST_P(RealFaces, FindsTheSmallOnesInAStreet) {
    EXPECT_GE(render(media + "still_faces_street.jpg").faces, 18);
}

TEST_P(RealFaces, CoversACloseUpAFaceAtTheEdgeAndOneThatIsNotUpright) {
    // In the first frame, eyes, nose and mouth fill 140x140 pixels at 270,160.
    const std::pair<const char*, Rect> cases[] = {
        {"crop=300:260:190:80,scale=1200:1040", {320, 320, 560, 560}},
        {"crop=300:428:340:0", {0, 160, 70, 140}},
        {"transpose=cclock_flip", {160, 270, 140, 140}},
        {"vflip", {270, 128, 140, 140}},
    };
    for (const auto& [change, face] : cases) {
        ffmpeg(fmt::format("-y -i '{}talking_head.mov' -frames:v 1 -vf {} in.bmp", media, change));
        render("in.bmp");
        const HostImage picture = frames_of("out.png").at(0);
        EXPECT_EQ(Patch(picture.view().part(face), 2).pixels, face.width * face.height) << change;
    }
}

TEST_P(RealFaces, CoversThoseOfABackground) {
    write_file("gray.ppm", "P6 400 282 255\n" + std::string(400UL * 282 * 3, 'x'));
    Filter composite = parse_filter("composite:opacity=0");
    composite["background"] = media + "still_faces_street.jpg";
    render("gray.ppm", {composite});
    const HostImage picture = frames_of("out.png").at(0);
    EXPECT_THAT(blue_in(picture), testing::AllOf(testing::Gt(2000), testing::Lt(400 * 282 / 4)));
}

FILTERDECK_ON_BOTH_BACKENDS(RealFaces);

TEST(SearchPasses, HoldEveryFaceWholeAtAScaleThatSuitsIt) {
    for (const Size size :
         {Size{1, 1}, {3, 2000}, {705, 705}, {1920, 1080}, {1080, 1920}, {2560, 1440}, {8000, 6000}}) {
        const std::vector<SearchPass> passes = passes_for({.picture = {.size = size}});
        for (const SearchPass& pass : passes) ASSERT_EQ(intersect(pass.area, Rect::of(size)), pass.area);
        for (int side = 10; side <= std::min(size.width, size.height); side = side * 5 / 4) {
            for (int step = 0; step <= 100; ++step) {
                const Rect face{(size.width - side) * step / 100, (size.height - side) * step / 100, side, side};
                EXPECT_TRUE(std::ranges::any_of(passes,
                                                [&](const SearchPass& pass) {
                                                    return pass.upright() && intersect(pass.area, face) == face &&
                                                           side / pass.shrink >= 10 && side / pass.shrink <= 200;
                                                }))
                    << size.width << "x" << size.height << ": " << side << " at " << face.x << "," << face.y;
            }
        }
    }
}

TEST(MissingModel, StopsARenderWithOneLineAndNoFile) {
    const ScratchFolder folder;
    const Outcome outcome =
        shell("FILTERDECK_MODELS=. filterdeck render pattern:64x64 -o out.mp4 -f box-blur:faces=true --backend cpu");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("[^\n]*face_detection_yunet_2023mar.onnx[^\n]*\n"));
    EXPECT_EQ(folder.listing(), "");
}

}  // namespace
}  // namespace filterdeck::test
