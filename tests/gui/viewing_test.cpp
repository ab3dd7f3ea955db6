#include <fmt/core.h>

#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

/// `left` up to column `split`, and `right` from there.
Pixels wiped(Pixels left, const Pixels& right, int split, int width) {
    for (std::size_t index = 0; index < left.size(); ++index) {
        if (static_cast<int>(index / 3) % width >= split) left[index] = right[index];
    }
    return left;
}

/// The last rows, which no label covers.
Pixels foot_of(const Pixels& pixels) {
    return {pixels.end() - static_cast<long>(pixels.size()) / 4, pixels.end()};
}

TEST_P(Window, ComparesWithTheOriginalAndWithAPinnedChain) {
    make_still();
    const Pixels original = decode("still.png");
    Pixels inverted = original;
    Pixels difference = original;
    for (std::uint8_t& value : inverted) value = 255 - value;
    for (std::uint8_t& value : difference) value = std::abs(255 - 2 * value);
    const auto wait_for_foot = [&](const Pixels& expected, const std::string& landmark = "picture") {
        wait_until("the compared pixels",
                   [&] { return foot_of(desktop().pixels(box_of(landmark))) == foot_of(expected); });
    };
    const auto wait_for_wipe = [&](const Pixels& left, const Pixels& right, int split) {
        const Pixels expected = wiped(left, right, split, picture_size.width);
        wait_until("the wipe", [&] {
            // The expected pixels stand in for the line.
            const Pixels shown = desktop().pixels(box_of("picture"));
            return foot_of(wiped(wiped(shown, expected, split - 3, picture_size.width), shown, split + 3,
                                 picture_size.width)) == foot_of(expected);
        });
    };

    start_unscaled("still.png -f invert");
    xdotool("keydown b");
    wait_for_foot(original);
    xdotool("keyup b");
    wait_for_picture(inverted);

    click("Difference");
    wait_for_foot(difference);
    click("Side by side");
    wait_for_foot(original, "reference");
    wait_for_foot(inverted);
    click("Wipe");
    drag(spot("wipe"), spot("picture", 0.25));
    wait_for_wipe(original, inverted, picture_size.width / 4);

    press("k ctrl+b");
    wait_for_wipe(inverted, original, picture_size.width / 4);
}

TEST_P(Window, TheProbeGivesThePixelsSumAndZoomShowsSinglePixels) {
    make_still();
    const Pixels original = decode("still.png");
    const auto value = [&](int x, int channel) { return original[(30 * picture_size.width + x) * 3 + channel]; };
    const auto sum = [&](int channel) { return 3 * value(60, channel) - value(59, channel); };
    start_unscaled("still.png -f 'convolve:kernel=-1 3 0'");
    press("p h");
    move_to({box_of("picture").x + 60, box_of("picture").y + 30});
    wait_for("probe/Sum", fmt::format("{} {} {}", sum(0), sum(1), sum(2)));
    EXPECT_THAT(desktop().pixels(box_of("histogram")), testing::Contains(testing::Gt(150)));

    xdotool("click --repeat 12 --delay 0 4");
    wait_for("picture", testing::EndsWith(fmt::format("{} {}", 64 * picture_size.width, 64 * picture_size.height)));
    EXPECT_FALSE(box_of("pixel values").empty());
}

TEST_F(Panels, FullScreenIsThePictureAloneAndF1ListsTheKeys) {
    make_still();
    start("still.png");
    const std::string windowed = value_of("viewer");
    press("F1");
    click("Keys and mouse/close");
    press("f");
    wait_until("the whole screen", [&] { return value_of("viewer") == value_of("window"); });
    press("Escape");
    wait_for("viewer", windowed);
}

}  // namespace
}  // namespace filterdeck::test
