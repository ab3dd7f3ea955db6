#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "core/faces/faces.hpp"
#include "tests/filters/filter_test.hpp"
#include "tests/support/random.hpp"

namespace filterdeck::test {
namespace {

constexpr Size studio{160, 90};
constexpr Bytes green_screen{30, 175, 70, 255};
constexpr Bytes skin{205, 150, 120, 255};

bool lies_in(Rect area, int x, int y) {
    return !intersect(area, {x, y, 1, 1}).empty();
}

/// A rectangle of one colour before another.
HostImage scene_of(Bytes behind, Rect subject, Bytes color) {
    return drawn(studio, [=](int x, int y) { return lies_in(subject, x, y) ? color : behind; });
}

/// As a camera sees it: with noise, and with light that goes from `left` to `right`.
HostImage filmed(const HostImage& scene, double left, double right, int seed = 1) {
    Random random(seed);
    return drawn(scene.size, [&](int x, int y) {
        Bytes pixel = scene.at(x, y);
        const double light = std::lerp(left, right, 1.0 * x / scene.size.width);
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = std::clamp(static_cast<int>(pixel[channel] * light) + random.between(-3, 3), 0, 255);
        return pixel;
    });
}

/// How many pixels are not solid within `subject` or not clear outside it, but for those within `margin` of its edge.
int wrongly_keyed(const HostImage& keyed, Rect subject, int margin = 0) {
    int wrong = 0;
    for (int y = 0; y < keyed.size.height; ++y) {
        for (int x = 0; x < keyed.size.width; ++x) {
            const int alpha = keyed.at(x, y)[3];
            wrong += lies_in(grown(subject, -margin), x, y) && alpha != 255 ? 1 : 0;
            wrong += !lies_in(grown(subject, margin), x, y) && alpha != 0 ? 1 : 0;
        }
    }
    return wrong;
}

class Keys : public FilterTest {
protected:
    Bytes found_screen(const HostImage& picture) {
        const Image source = upload(picture);
        const Image target = upload(HostImage({1, 1}, Layout::rgba));
        const Job job{source.view, target.view};
        queue().run(FindScreen{}, {&job, 1});
        return download(target.view).at(0, 0);
    }
};
FILTERDECK_ON_BOTH_BACKENDS(Keys);

TEST_P(Keys, DefaultsClearUnevenScreensOfAnyColourAndKeepTheSubject) {
    const Rect subject{50, 0, 60, 90};
    for (const Bytes screen : {green_screen,
                               {0, 255, 0, 255},
                               {25, 70, 190, 255},
                               {200, 202, 20, 255},
                               {80, 160, 105, 255},
                               {200, 20, 190, 255}}) {
        for (const Bytes color :
             {skin, {95, 62, 45, 255}, {18, 18, 22, 255}, {225, 225, 225, 255}, {190, 30, 30, 255}}) {
            const HostImage keyed = filtered(filmed(scene_of(screen, subject, color), 1.1, 0.55), {"chroma-key"});
            EXPECT_EQ(wrongly_keyed(keyed, subject), 0) << testing::PrintToString(std::pair(screen, color));
        }
    }
}

TEST_P(Keys, TheScreenIsFoundPastWhateverElseTouchesTheBorder) {
    const std::pair<Rect, Bytes> intruders[] = {
        {{0, 60, 160, 30}, {20, 40, 220, 255}},   // A vivid shirt along the whole bottom.
        {{0, 0, 40, 90}, {220, 20, 30, 255}},     // A curtain.
        {{0, 0, 105, 90}, {235, 235, 228, 255}},  // A white wall, over most of the border.
        {{0, 0, 105, 90}, {170, 115, 60, 255}},   // The same in wood.
    };
    for (const auto& [area, color] : intruders) {
        EXPECT_EQ(found_screen(scene_of(green_screen, area, color)), green_screen) << testing::PrintToString(color);
    }
    EXPECT_EQ(found_screen(scene_of({0, 0, 0, 255}, {55, 0, 50, 90}, green_screen)), green_screen);
    EXPECT_EQ(found_screen(scene_of({0, 0, 0, 255}, {12, 7, 136, 76}, green_screen)), green_screen);
}

TEST_P(Keys, TheFoundColourIsSteadyUnderNoiseAndAPassingSubject) {
    for (int frame = 0; frame < 12; ++frame) {
        const Bytes found = found_screen(filmed(scene_of(green_screen, {10 * frame, 0, 50, 90}, skin), 1, 1, frame));
        EXPECT_LE(difference(flat({1, 1}, found), flat({1, 1}, green_screen)), 1) << frame;
    }
}

TEST_P(Keys, WithNoScreenNothingIsKeyed) {
    const HostImage room = filmed(scene_of({200, 200, 205, 255}, {50, 20, 60, 50}, green_screen), 1, 0.3);
    EXPECT_EQ(difference(filtered(room, {"chroma-key"}), room), 0);
}

TEST_P(Keys, AGivenColourIsKeyedEvenIfGrey) {
    const Rect subject{50, 20, 60, 50};
    EXPECT_EQ(
        wrongly_keyed(filtered(scene_of({250, 250, 250, 255}, subject, skin), {"chroma-key:color=white"}), subject), 0);
    const HostImage patch =
        filtered(scene_of({25, 70, 190, 255}, subject, green_screen), {"chroma-key:color=0x1EAF46"});
    EXPECT_EQ(patch.at(0, 0), (Bytes{25, 70, 190, 255}));
    EXPECT_EQ(patch.at(80, 45)[3], 0);
}

TEST_P(Keys, ToleranceSoftnessSpillAndShrink) {
    // Grey with half of the screen's chroma, at the screen's brightness.
    const auto half = [&](const std::string& settings) {
        return color_after("chroma-key:color=#00c800" + settings, {100, 200, 100, 255});
    };
    EXPECT_EQ(half(":tolerance=0.51")[3], 0);
    EXPECT_EQ(half(":tolerance=0.4:softness=0.5:spill=0"), (Bytes{100, 200, 100, 51}));
    EXPECT_EQ(half(":tolerance=0.4:softness=0"), (Bytes{133, 133, 133, 255}));
    for (const Bytes kept : {skin, {230, 210, 40, 255}, {40, 150, 180, 255}})
        EXPECT_EQ(color_after("chroma-key:color=#00b140", kept), kept);
    EXPECT_EQ(color_after("chroma-key:color=#00c800", {9, 9, 9, 77})[3], 77);

    const Rect subject{50, 20, 60, 50};
    EXPECT_EQ(
        wrongly_keyed(filtered(scene_of(green_screen, subject, skin), {"chroma-key:shrink=2"}), grown(subject, -2)), 0);
}

TEST_P(Keys, ADifferenceKeyIgnoresNoiseExposureAndSpecks) {
    const HostImage room = drawn(studio, [](int x, int y) { return Bytes{40 + x / 8 % 2 * 50, 90 + y, 200 - x, 255}; });
    stills.frames["room.png"] = filmed(room, 1, 1).frame();
    const Rect subject{50, 20, 60, 70};
    const HostImage scene = drawn(studio, [&](int x, int y) {
        const bool speck = x % 20 == 7 && y % 20 == 7;
        return lies_in(subject, x, y) != speck ? skin : room.at(x, y);
    });
    const HostImage shot = filmed(scene, 1.15, 0.85, 2);
    const HostImage keyed = filtered(shot, {"difference-key:plate=room.png"});
    EXPECT_EQ(wrongly_keyed(keyed, subject, 2), 0);
    EXPECT_EQ(keyed.at(80, 50), shot.at(80, 50));
    EXPECT_EQ(filtered(shot, {"difference-key:plate=room.png:smooth=0"}).at(7, 7)[3], 255);
    EXPECT_EQ(filtered(shot, {"difference-key:plate=room.png:shadows=0"}).at(2, 80)[3], 255);
}

TEST_P(Keys, AFilterWithoutItsFileIsRefused) {
    for (const std::string name : {"difference-key", "lut"}) {
        EXPECT_THAT(
            [&] {
                filtered(flat({4, 4}, skin), {name});
            },
            testing::ThrowsMessage<UsageError>(testing::StartsWith(name + ": it needs a ")));
    }
}

TEST_P(Keys, TheSubjectDoesNotBleedIntoItsBlurredBackground) {
    const Bytes wall{40, 90, 200, 255};
    const Bytes red{250, 0, 0, 255};
    // Off centre, and with a narrow gap, where a window holds little else.
    const HostImage scene = drawn(studio, [&](int x, int y) {
        return lies_in({10, 10, 80, 80}, x, y) && (x < 48 || x > 52) ? red : wall;
    });
    HostImage with_alpha = scene;
    with_alpha.layout = Layout::rgba;
    stills.frames["wall.png"] = flat(studio, wall).frame();
    for (const std::string key : {"chroma-key", "difference-key:plate=wall.png:smooth=0"}) {
        for (const std::string blur : {"3", "40", "255"}) {
            const std::string behind = "composite:background=source:blur=" + blur;
            SCOPED_TRACE(fmt::format("{} {}", key, behind));
            EXPECT_LE(difference(filtered(scene, {key, behind}), scene), 1);
            EXPECT_LE(difference(filtered(with_alpha, {key + ":region=0,0,150,90", behind}), scene), 1);
            EXPECT_LE(difference(filtered(scene, {"flip", key, behind}), filtered(scene, {"flip"})), 1);
            EXPECT_LE(difference(filtered(scene, {key, behind + ":opacity=0"}), flat(studio, wall)), 1);
        }
    }
}

TEST_P(Keys, TheKeyedBackgroundIsBlurred) {
    const HostImage stripes = drawn(studio, [](int x, int) { return Bytes{0, x % 3 == 0 ? 240 : 180, 0, 255}; });
    EXPECT_EQ(filtered(stripes, {"chroma-key", "composite:background=source:blur=4"}).at(80, 45),
              (Bytes{0, 200, 0, 255}));
}

TEST_P(Keys, TheKeyedBackgroundDoesNotBringACoveredFaceBack) {
    Frame frame = flat(studio, skin).frame();
    stills.frames["room.png"] = frame;
    frame.faces = std::make_shared<const Faces>(Faces{{{FaceBox::of({40, 20, 30, 30})}}});
    const HostImage result = filtered(frame, chain_of({"difference-key:plate=room.png", "fill:faces=true:color=red",
                                                       "composite:background=source:blur=1"}));
    EXPECT_EQ(result.at(55, 35), (Bytes{255, 0, 0, 255}));
    EXPECT_EQ(result.at(120, 35), skin);
}

TEST_P(Keys, PictureInPicture) {
    const Bytes white{255, 255, 255, 255};
    const HostImage camera = flat(studio, skin);
    stills.frames["square.png"] = flat({50, 50}, white).frame();
    EXPECT_EQ(filtered(camera, {"composite:background=square.png:scale=0.5:x=1:y=0"}),
              scene_of(white, {80, 0, 80, 45}, skin));
    EXPECT_EQ(filtered(camera, {"composite:background=square.png:inset=background"}),
              scene_of(skin, {126, 60, 27, 27}, white));
    const HostImage keyed = scene_of(green_screen, {40, 30, 80, 60}, skin);
    EXPECT_EQ(filtered(keyed, {"chroma-key", "composite:background=white:scale=0.5:x=0:y=1"}),
              scene_of(white, {20, 60, 40, 30}, skin));
}

}  // namespace
}  // namespace filterdeck::test
