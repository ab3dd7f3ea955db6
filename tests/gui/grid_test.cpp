#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

Pixels plain(Rect area, const Pixels& color) {
    Pixels pixels;
    for (int pixel = 0; pixel < area.width * area.height; ++pixel)
        pixels.insert(pixels.end(), color.begin(), color.end());
    return pixels;
}

std::string plain_ppm(Size size, const Pixels& color) {
    const Pixels pixels = plain(Rect::of(size), color);
    return "P6 " + std::to_string(size.width) + " " + std::to_string(size.height) + " 255\n" +
           std::string(pixels.begin(), pixels.end());
}

TEST_P(Window, ShowsEachSourceFilteredOrItsProblemInItsTile) {
    write("large.ppm", plain_ppm({900, 500}, {250, 10, 10}));
    write("tall.ppm", plain_ppm({60, 90}, {10, 10, 250}));
    write("tiny.ppm", plain_ppm({8, 8}, {0, 0, 0}));
    start("large.ppm absent.mp4 tall.ppm tiny.ppm -f invert -f box-blur:region=20,20,9,9");
    const auto wait_for_color = [&](const std::string& picture, const Pixels& color) {
        wait_until("the colour of " + picture, [&] {
            const Rect box = box_of(picture);
            return desktop().pixels(box) == plain(box, color);
        });
    };
    wait_for("tile 2/problem", HasSubstr("absent.mp4: No such file"));
    wait_for("tile 4/problem", HasSubstr("8x8"));
    wait_for_color("tile 1/picture", {5, 245, 245});
    wait_for_color("tile 3/picture", {245, 245, 5});
    EXPECT_EQ(value_of("notices"), "");

    press("Delete");
    wait_for("tile 4/problem", "");
    wait_for_color("tile 4/picture", {255, 255, 255});
}

TEST_F(Panels, DroppedFilesMakeAGridWhoseSelectedTileShowsAlone) {
    make_still();
    make_clip();
    start("pattern:64x36 -f invert");
    desktop().drop({path_of("clip.mp4"), path_of("still.png"), path_of("clip.mp4")}, spot("picture"));
    wait_for("tile 2/name", "still.png");
    click("tile 2/area");
    wait_for("input", EndsWith("still.png"));

    press("ctrl+1");
    wait_for("grid", "no");
    wait_for_picture(render("still.png -f invert"));
    click("All sources");
    wait_for("grid", "yes");
    press("ctrl+w");
    wait_for("tile 2/name", "clip.mp4");
    press("Return");
    wait_for("grid", "no");
    press("Escape");
    wait_for("grid", "yes");
}

TEST_F(Panels, FiguresCountEverySourceAndTooManyAreRefused) {
    make_still();
    EXPECT_THAT(shell(program("filterdeck still.png absent.mp4 still.png still.png --frames 1 --stats stats.json") +
                      " 2>&1; cat stats.json"),
                AllOf(HasSubstr("absent.mp4"), ContainsRegex("\"frames\": *3[^0-9]")));
    EXPECT_THAT(shell(program("filterdeck $(yes still.png | head -17)") + " 2>&1; echo $?"),
                EndsWith("at most 16 inputs, not 17\n2\n"));
}

}  // namespace
}  // namespace filterdeck::test
