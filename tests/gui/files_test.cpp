#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

TEST_F(Panels, SeeksStepsAndExportsBetweenTheMarks) {
    make_clip();
    start_unscaled("clip.mp4 -f invert --paused");
    click(spot("timeline", 0.525));
    wait_for("time", "1.000");
    press("Left Left");
    wait_for("time", "0.800");
    wait_for_picture(render("clip.mp4 -f invert --from 0.85"));
    press("i Right Right Right");
    wait_for("time", "1.100");
    press("o l Home");
    wait_for("time", "0.800");
    press("space");
    wait_until("the out mark", [&] { return value_of("time") == "1.100" && value_of("playing") == "no"; });

    press("ctrl+e");
    click("Export/Export");
    wait_for("notices", HasSubstr("Exported clip-filtered.mp4"));
    EXPECT_EQ(decode("clip-filtered.mp4").size(), 4U * picture_size.width * picture_size.height * 3);
}

TEST_F(Panels, ACancelledExportLeavesNoFile) {
    shell("ffmpeg -v error -f lavfi -i color=s=64x64:r=1000:d=10 -c:v mpeg4 long.mp4");
    start("long.mp4 --paused -f resize:scale=16 -f gaussian-blur:sigma=30 -f resize:width=64");
    press("ctrl+e");
    click("Export/Export");
    press("ctrl+q");
    click("Quit now?/Cancel");
    click("cancel export");
    wait_for("notices", HasSubstr("cancelled"));
    EXPECT_EQ(shell("ls -A | grep mp4"), "long.mp4\n");
}

TEST_F(Panels, TheCopiedCommandLineReproducesThePicture) {
    make_still();
    const std::string name = R"("it's a \$still".png)";
    shell("mv still.png " + name);
    start_unscaled(name + " -f 'convolve:kernel=1 2; 0 -1' -f color:hue=40");
    press("ctrl+shift+c");
    shell(program(desktop().clipboard()));
    wait_for_picture(decode("it*-filtered.png"));
}

TEST_F(Panels, OpensWhatIsDroppedOrChosenAndSaysWhatItCannot) {
    make_still();
    make_clip();
    write("kernel.csv", "1;0\n0;1\n");
    start("still.png");
    desktop().drop(path_of("kernel.csv"), spot("picture"));
    wait_for("chain", HasSubstr("1 0; 0 1"));
    desktop().drop(path_of("absent.mov"), spot("picture"));
    wait_for("notices", HasSubstr("absent.mov"));
    EXPECT_EQ(value_of("input"), "still.png");

    answer_file_dialogs_with("clip.mp4");
    press("ctrl+o");
    wait_for("input", EndsWith("clip.mp4"));
    wait_for("time", testing::Ne("0.000"));
}

TEST_F(Panels, PresetsTheChainAndRecentFilesOutliveTheWindow) {
    make_still();
    start("still.png -f median");
    press("ctrl+s");
    type("mine");
    press("Return");
    press("2");
    wait_for("chain", testing::Ne("-f median"));
    const std::string chain = value_of("chain");
    ASSERT_EQ(quit(), 0);

    start("pattern:160x90 --paused");
    EXPECT_EQ(value_of("chain"), chain);
    press("1");
    wait_for("chain", "-f median");
    click("menu/File");
    click("menu/Open recent");
    click("menu/recent/still.png");
    wait_for("input", EndsWith("/still.png"));
}

TEST_F(Panels, AKernelIsNudgedSavedAndLoaded) {
    answer_file_dialogs_with("saved.txt");
    start("pattern:160x90 --paused -f convolve:kernel=mean");
    const Point cell = spot("1/kernel/grid", 0.1, 0.1);
    drag(cell, {cell.x + 30, cell.y});
    wait_for("chain", HasSubstr("4 1 1; 1 1 1"));
    const std::string chain = value_of("chain");
    click("1/kernel/file");
    click("1/kernel/Save…");
    wait_for("notices", HasSubstr("Saved saved.txt"));
    press("ctrl+r");
    wait_for("chain", "-f convolve");
    click("1/kernel/file");
    click("1/kernel/Load…");
    wait_for("chain", chain);
}

TEST_F(Panels, DamagedSettingsAreSetAside) {
    write("filterdeck/settings.json", "{\"version\": 1, \"wid");
    start("pattern:160x90 --paused");
    ASSERT_EQ(quit(), 0);
    EXPECT_EQ(shell("cat filterdeck/settings.json.damaged"), "{\"version\": 1, \"wid");
    EXPECT_THAT(shell("cat filterdeck/settings.json"), HasSubstr("\"width\""));
}

}  // namespace
}  // namespace filterdeck::test
