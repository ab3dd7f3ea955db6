#include "app/media/camera/v4l2_queries.hpp"
#include "tests/camera/helpers.hpp"

namespace filterdeck::test {
namespace {

using enum CameraFormat;

const std::vector<CameraMode> webcam_modes = {
    {yuyv, {640, 480}, 30},    {yuyv, {1280, 720}, 10},   {yuyv, {1920, 1080}, 6},   {mjpeg, {640, 480}, 30},
    {mjpeg, {1280, 720}, 60},  {mjpeg, {1280, 720}, 30},  {mjpeg, {1920, 1080}, 60}, {mjpeg, {1920, 1080}, 29.97},
    {mjpeg, {1920, 1080}, 15}, {mjpeg, {3840, 2160}, 30},
};

std::string chosen(const std::vector<CameraMode>& modes, const ModeWish& wish = {}) {
    std::string text;
    const std::string refusal = refusal_of([&] { text = mode_text(choose_mode(modes, wish, "camera:0")); });
    return text + refusal;
}

TEST(Modes, DefaultIsTheLargestUpTo1080pThatReaches30) {
    EXPECT_EQ(chosen(webcam_modes), "1920x1080 at 29.97 fps in MJPEG");
    EXPECT_EQ(chosen({{yuyv, {1920, 1080}, 6}, {yuyv, {640, 480}, 30}}), "640x480 at 30 fps in YUYV");
    EXPECT_EQ(chosen({{mjpeg, {1280, 720}, 30}, {nv12, {1280, 720}, 30}}), "1280x720 at 30 fps in NV12");
}

TEST(Modes, WithoutSuchAModeTheNearestIsChosen) {
    EXPECT_EQ(chosen({{yuyv, {1280, 720}, 10}, {yuyv, {640, 480}, 25}}), "640x480 at 25 fps in YUYV");
    EXPECT_EQ(chosen({{nv12, {3840, 2160}, 30}, {nv12, {2560, 1440}, 30}}), "2560x1440 at 30 fps in NV12");
    EXPECT_EQ(chosen({{gray, {1280, 720}, 30}, {yuyv, {640, 480}, 30}}), "640x480 at 30 fps in YUYV");
}

TEST(Modes, EachPartOfAWishNarrowsTheChoice) {
    EXPECT_EQ(chosen(webcam_modes, {.size = Size{1280, 720}}), "1280x720 at 30 fps in MJPEG");
    EXPECT_EQ(chosen(webcam_modes, {.size = Size{3840, 2160}}), "3840x2160 at 30 fps in MJPEG");
    EXPECT_EQ(chosen(webcam_modes, {.frame_rate = 60}), "1920x1080 at 60 fps in MJPEG");
    EXPECT_EQ(chosen(webcam_modes, {.frame_rate = 30}), "1920x1080 at 29.97 fps in MJPEG");
    EXPECT_EQ(chosen(webcam_modes, {.format = parse_camera_format("YUY2")}), "640x480 at 30 fps in YUYV");
    EXPECT_EQ(parse_camera_format("MJPG"), parse_camera_format("mjpeg"));
}

TEST(Modes, AWishThatCannotBeHadNamesWhatCan) {
    EXPECT_EQ(chosen(webcam_modes, {nv12}), "camera:0 has no NV12, only YUYV or MJPEG");
    EXPECT_EQ(chosen(webcam_modes, {yuyv, Size{800, 600}}),
              "camera:0 has no 800x600 in YUYV, only 1920x1080, 1280x720 or 640x480");
    EXPECT_EQ(chosen(webcam_modes, {{}, Size{1280, 720}, 90}), "camera:0 has no 90 fps at 1280x720, only 60, 30 or 10");
}

TEST(Modes, AMetadataNodeIsNoCamera) {
    v4l2_capability node{};
    node.capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_META_CAPTURE | V4L2_CAP_DEVICE_CAPS;
    node.device_caps = V4L2_CAP_META_CAPTURE;
    EXPECT_FALSE(captures_video(node));
    node.device_caps = V4L2_CAP_VIDEO_CAPTURE;
    EXPECT_TRUE(captures_video(node));
}

TEST(Modes, TheCommandLineRefusesWhatCannotApply) {
    const ScratchFolder folder;
    for (const auto& [arguments, cause] : {std::pair("pattern --size 1280x720", "no input is a camera"),
                                           {"pattern --size 1280", "as in 1280x720"},
                                           {"pattern --fps 0", "above 0"},
                                           {"pattern --microphone", "needs a camera"}}) {
        const Outcome outcome = shell(std::string("filterdeck render -o out.mp4 ") + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_EQ(folder.listing(), "");
}

}  // namespace
}  // namespace filterdeck::test
