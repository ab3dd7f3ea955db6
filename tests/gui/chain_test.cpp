#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST_F(Panels, FiltersAreAddedMovedBypassedRemovedAndUndone) {
    make_still();
    start_unscaled("still.png -f threshold");
    press("a");
    type("inv");
    press("Return");
    wait_for("chain", "-f threshold -f invert");

    drag(spot("2/title"), spot("1/title", 0.5, 0));
    wait_for("chain", "-f invert -f threshold");
    press("s");
    const Pixels inverted = render("still.png -f invert");
    wait_for_picture(inverted);
    press("s ctrl+d");
    wait_for("chain", "-f invert -f invert -f threshold");
    click("3/on");
    wait_for_picture(decode("still.png"));

    click("1/more");
    click("1/Remove");
    wait_for_picture(inverted);
    press("ctrl+z ctrl+z ctrl+z ctrl+z");
    wait_for("chain", "-f threshold -f invert");
    press("ctrl+shift+z");
    wait_for("chain", "-f invert -f threshold");
}

TEST_F(Panels, ABadValueOrAFailedChainIsANoticeAndThePictureStays) {
    make_still();
    const std::string job = "still.png -f box-blur:radius=9:region=10,10,80,60";
    const Pixels blurred = render(job);
    start_unscaled(job);
    move_to(spot("1/radius/Radius label"));
    wait_for("1/radius/tooltip", HasSubstr("Pixels on each side"));
    enter(spot("1/radius/value"), "987");
    wait_for("notices", HasSubstr("255"));
    enter(spot("1/region 1/value"), "512,0,9,8");
    wait_for("chain error", HasSubstr("192x108"));
    wait_for_picture(blurred);
}

TEST_F(Panels, RegionsAndCornersAreDraggedOnThePicture) {
    make_still();
    start_unscaled("still.png -f invert -f warp -f crop:width=100:height=80");
    const auto pixel = [&](int x, int y) { return Point{box_of("picture").x + x, box_of("picture").y + y}; };
    const auto drag_corner = [&](const std::string& corner, int right, int down) {
        const Point from = spot(corner);
        drag(from, {from.x + right, from.y + down});
    };
    press("g");
    wait_for("picture", testing::EndsWith("192 108"));
    drag_corner("corner 1", 20, 10);
    wait_for("chain", HasSubstr("crop:x=20:y=10:width=80:height=70"));

    click("2/title");
    drag_corner("corner 3", -30, -8);
    wait_for("chain", HasSubstr("warp:corners=0,0,192,0,162,100,0,108"));

    click("1/title");
    drag(pixel(100, 60), pixel(40, 20));
    wait_for("chain", HasSubstr("invert:region=40,20,60,40"));
    drag(pixel(70, 40), pixel(80, 5));
    wait_for("chain", HasSubstr("invert:region=50,0,60,40"));
    press("Escape");
    wait_for("picture", testing::EndsWith("80 70"));
    wait_for_picture(render("still.png " + value_of("chain")));
}

TEST_F(Panels, TheKernelIsPaintedMirroredTurnedCopiedAndPasted) {
    make_still();
    start("still.png -f convolve:kernel=identity");
    click("1/kernel/symmetry");
    click("1/kernel/Left and right");
    click(spot("1/kernel/grid", 0.1, 0.1));
    type("1/2\t-2");
    press("Return");
    wait_for("chain", HasSubstr("0.5 -2 0.5; 0 1 0; 0 0 0"));
    click("1/kernel/Centre on grey");
    wait_for("chain", HasSubstr("bias=128"));

    click("1/kernel/paint");
    drag(spot("1/kernel/grid", 0.1, 0.9), spot("1/kernel/grid", 0.5, 0.9));
    click("1/kernel/transform");
    click("1/kernel/Transpose");
    wait_for("chain", HasSubstr("0.5 0 1; -2 1 1; 0.5 0 1"));

    click("1/kernel/file");
    click("1/kernel/Copy as NumPy");
    EXPECT_THAT(desktop().clipboard(), HasSubstr("np.array"));
    click("1/kernel/source");
    click("1/kernel/Gaussian…");
    wait_for("1/kernel/path", HasSubstr("separable"));
    press("ctrl+v");
    wait_for("chain", HasSubstr("0.5 0 1; -2 1 1; 0.5 0 1"));
}

TEST_F(Panels, TheLastGoodKernelRunsWhileItsTextIsInvalid) {
    make_still();
    start("still.png -f convolve");
    click("1/kernel/as text");
    click("1/kernel/text");
    press("ctrl+a");
    type("1 3 x");
    wait_for("1/kernel/text error", HasSubstr("x"));
    wait_for("chain", ContainsRegex("kernel=.?1 3[]']"));
}

}  // namespace
}  // namespace filterdeck::test
