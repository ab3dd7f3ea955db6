#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

class MaskTools : public WindowFixture {
protected:
    Point pixel(int x, int y) { return {box_of("picture").x + x, box_of("picture").y + y}; }
};

TEST_F(MaskTools, ShapesAreDrawnResizedFeatheredDeletedAndUndone) {
    make_still();
    start_unscaled("still.png -f fill");
    click("1/draw ellipse");
    drag(pixel(20, 20), pixel(100, 90));
    wait_for("chain", "-f fill:region=ellipse:20,20,80,70");
    drag(spot("corner 3"), pixel(120, 100));
    click("1/draw rectangle");
    drag(pixel(90, 40), pixel(170, 70));
    click("1/draw clear zone");
    drag(pixel(40, 40), pixel(70, 80));
    enter(spot("1/feather/value"), "6");
    click("1/invert/value");
    const std::string all =
        "-f fill:region=ellipse:20,20,100,80:region=90,40,80,30:clear=40,40,30,40:feather=6:invert=true";
    wait_for("chain", all);
    press("Escape");
    wait_for_picture(render("still.png " + all));

    press("g");
    click(pixel(150, 55));
    press("Delete");
    click("1/region 1/shape");
    click("1/clear 1/remove");
    wait_for("chain", "-f fill:region=20,20,100,80:feather=6:invert=true");
    press("ctrl+z ctrl+z ctrl+z");
    wait_for("chain", all);
}

TEST_F(MaskTools, MovingAKeyedRegionSetsAKeyAtThePlayhead) {
    make_clip();
    start_unscaled("clip.mp4 -f fill:region=10,10,50,50");
    press("space Home");
    wait_for("time", "0.000");
    click("1/region 1/key");
    press("Right Right");
    wait_for("time", "0.200");
    drag(pixel(35, 35), pixel(75, 55));
    click("1/to/here");
    wait_for("chain", "-f fill:region=10,10,50,50@0/50,30,50,50@0.2:to=0.3");

    click("1/region 1/previous key");
    wait_for("time", "0.000");
    click("1/region 1/key");
    enter(spot("1/from/value"), "0:05");
    wait_for("notices", testing::HasSubstr("later than from"));
    wait_for("chain", "-f fill:region=50,30,50,50@0.2:to=0.3");
    press("ctrl+z");
    wait_for("chain", testing::HasSubstr("@0/"));
}

}  // namespace
}  // namespace filterdeck::test
