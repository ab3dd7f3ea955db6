#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::HasSubstr;

TEST_P(Window, RecordsAndSnapshotsTheWholeChainWhileTheViewerShowsAPart) {
    write("user-dirs.dirs", "XDG_VIDEOS_DIR=\"" + path_of("Vidéos") + "\"\n");
    shell("mkdir Vidéos");
    // Black, then white. Alone, the first filter leaves it black.
    start("pattern:192x108 -f color:brightness=-255:contrast=0 -f invert");
    click("1/title");
    press("s");
    press("r");
    wait_until("frames to be recorded", [&] { return std::stoi(value_of("recorded frames")) > 2; });
    press("space");
    wait_for("notices", HasSubstr("cannot be paused"));
    press("c");
    wait_for("notices", HasSubstr("Saved"));
    click("record");
    wait_for("notices", HasSubstr("Recorded"));
    EXPECT_THAT(decode("filterdeck-*.png"), testing::AllOf(testing::SizeIs(192 * 108 * 3), testing::Each(255)));
    EXPECT_THAT(decode("Vidéos/filterdeck-*.mp4 -frames:v 3"),
                testing::AllOf(testing::SizeIs(3 * 192 * 108 * 3), testing::Each(testing::Ge(250))));
}

TEST_F(Panels, QuittingMakesARecordingWhole) {
    start("pattern:192x108");
    press("r");
    wait_until("frames to be recorded", [&] { return std::stoi(value_of("recorded frames")) > 2; });
    const int frames = std::stoi(value_of("recorded frames"));
    EXPECT_EQ(quit(), 0);
    EXPECT_GE(std::stoi(shell("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 *.mp4")),
              frames);
}

}  // namespace
}  // namespace filterdeck::test
