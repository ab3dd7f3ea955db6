#include <filesystem>

#include "tests/faces/shared_folder.hpp"
#include "tests/faces/variable.hpp"
#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::HasSubstr;

TEST_F(Panels, WithoutTheModelARecordingAndASnapshotAreCoveredWhole) {
    const Variable models("FILTERDECK_MODELS", path_of("nowhere"));
    start("pattern:192x108 -f fill:color=#ffffff:faces=true");
    wait_for("1/face trouble", HasSubstr("FILTERDECK_MODELS"));
    press("r");
    wait_until("frames to be recorded", [&] { return std::stoi(value_of("recorded frames")) > 2; });
    press("c");
    wait_for("notices", HasSubstr("Saved"));
    EXPECT_EQ(quit(), 0);
    EXPECT_THAT(decode("filterdeck-*.png"), testing::AllOf(testing::SizeIs(192 * 108 * 3), testing::Each(255)));
    EXPECT_THAT(decode("filterdeck-*.mp4"),
                testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(testing::Ge(250))));
}

TEST_P(Window, AFaceIsOutlinedAndLeftClearByAClick) {
    const std::string shared = shared_folder();
    if (!std::filesystem::is_directory(shared + "/models")) GTEST_SKIP() << "there is no " << shared;
    const Variable models("FILTERDECK_MODELS", shared + "/models");
    shell("ffmpeg -v error -i '" + shared +
          "/media/talking_head.mov' -frames:v 1 -vf scale=192:108 -pix_fmt rgb24 still.png");
    start_unscaled("still.png -f fill");
    click("1/faces/value");
    click("1/Choose");
    wait_for("faces", "1 covered, 0 clear");
    click("face 1");
    wait_for("faces", "0 covered, 1 clear");
    press("t");
    wait_for_picture(decode("still.png"));
    EXPECT_EQ(render("still.png " + value_of("chain")), decode("still.png"));

    click("1/Cover all");
    wait_for("chain", "-f fill:faces=true");
    EXPECT_NE(render("still.png " + value_of("chain")), decode("still.png"));
}

}  // namespace
}  // namespace filterdeck::test
