#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::HasSubstr;

TEST_P(Window, AColourIsPickedOnThePictureThatEntersTheKey) {
    shell(
        "ffmpeg -v error -f lavfi -i color=0x2040c0:s=60x60,format=rgb24,pad=192:108:66:24:0x20b040 -frames:v 1 "
        "still.png");
    const std::string job = "still.png -f chroma-key -f composite:background=red";
    const Pixels found = render(job);
    start_unscaled(job);
    wait_for_picture(found);
    click("1/color/pick");
    wait_for("pipette", "ready");
    click("picture");
    wait_for("chain", HasSubstr("chroma-key:color=#2040c0"));
    wait_for_picture(render("still.png -f chroma-key:color=#2040c0 -f composite:background=red"));
}

TEST_P(Window, ACapturedPlateServesAnExport) {
    make_still();
    start_unscaled("still.png -f flip -f difference-key -f composite:background=white");
    wait_for_picture(render("still.png -f flip"));
    click("2/plate/capture");
    wait_for("chain", HasSubstr("filterdeck/plates/plate-"));
    const Pixels white(std::size_t{3} * picture_size.width * picture_size.height, 255);
    wait_for_picture(white);
    EXPECT_EQ(quit(), 0);
    EXPECT_EQ(render("still.png --preset filterdeck/last-chain.preset"), white);
}

TEST_F(Panels, ALiveSourceGetsACountdownBeforeItsPlate) {
    start("pattern:192x108 -f difference-key");
    click("1/plate/capture");
    wait_for("countdown", testing::MatchesRegex("[1-5]"));
    wait_for("chain", HasSubstr("difference-key:plate="));
}

}  // namespace
}  // namespace filterdeck::test
