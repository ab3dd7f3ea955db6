// For a machine whose /dev/video0 is vivid, and whose video1 and video2 are v4l2loopback with and without
// exclusive_caps. It works in a folder that CameraSuite.PassesOnRealDrivers has filled.
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "app/media/camera/cameras.hpp"
#include "app/media/camera/video_node.hpp"
#include "app/media/live/live_outputs.hpp"
#include "tests/camera/helpers.hpp"

namespace filterdeck::test {
namespace {

constexpr Time program_start = 400s;
constexpr const char* vivid_driver = "/sys/bus/platform/drivers/vivid/";

// Its own controls, as `v4l2-ctl -l` lists them.
enum class Vivid : __u32 {
    pattern = 0xF0F000,
    text = 0xF0F001,
    matrix = 0xF0F01B,
    range = 0xF0F01C,
    unplug = 0xF0F041
};

void set_vivid(Vivid control, int value) {
    v4l2_control request{static_cast<__u32>(control), value};
    ASSERT_TRUE(VideoNode("/dev/video0").ask(VIDIOC_S_CTRL, &request));
}

/// Sends JPEGs through a loopback device, as a USB webcam would.
class JpegWebcam {
public:
    JpegWebcam() {
        v4l2_format format{};
        format.type = V4L2_BUF_TYPE_VIDEO_OUTPUT;
        format.fmt.pix.width = 128;
        format.fmt.pix.height = 64;
        format.fmt.pix.pixelformat = V4L2_PIX_FMT_MJPEG;
        EXPECT_TRUE(node_.ask(VIDIOC_S_FMT, &format) && node_.ask(VIDIOC_STREAMON, &format.type));
        send("whole.jpg");
    }

    /// Until `done`, since a reader may skip some.
    bool send_until(const std::string& file, const std::function<bool()>& done) const {
        return eventually([&] {
            send(file);
            std::this_thread::sleep_for(100ms);
            return done();
        });
    }

private:
    void send(const std::string& file) const {
        const std::string bytes = read_file(file);
        EXPECT_GT(write(node_.descriptor(), bytes.data(), bytes.size()), 0);
    }

    VideoNode node_{"/dev/video2"};
};

class Drivers : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(text_of(VideoNode("/dev/video0").abilities().driver), "vivid") << "this would disturb a real camera";
        set_vivid(Vivid::pattern, 1);
        set_vivid(Vivid::text, 2);
    }

    std::unique_ptr<Source> open_vivid(CameraFormat format = CameraFormat::yuyv) const {
        return open_source("camera:0", *backend,
                           {.camera_mode = {format, Size{320, 180}, 10}, .waits_for_camera = true});
    }

    /// The most that any of vivid's full-strength bars is off.
    int error_of_next_frame(Source& source) const {
        constexpr unsigned lit[] = {0b111, 0b110, 0b011, 0b010, 0b101, 0b100, 0b001, 0b000};
        const HostImage picture = picture_of(*backend, source.read().value());
        int worst = 0;
        for (int bar = 0; bar < 8; ++bar) {
            for (int channel = 0; channel < 3; ++channel) {
                const int expected = (lit[bar] >> (2 - channel) & 1) != 0 ? 255 : 0;
                worst = std::max(worst, std::abs(picture.at(40 * bar + 20, 150)[channel] - expected));
            }
        }
        return worst;
    }

    std::unique_ptr<Backend> backend = make_cpu_backend();
};

TEST_F(Drivers, CamerasAreListedWithTheirModes) {
    const std::vector<CameraDevice> cameras = list_cameras();
    ASSERT_EQ(cameras.size(), 2U) << "a loopback device with exclusive_caps is no camera until it is fed";
    EXPECT_EQ(cameras[0].name, "vivid");
    EXPECT_EQ(mode_text(choose_mode(cameras[0].modes, {}, "")), "640x360 at 30 fps in YUYV");
    EXPECT_EQ(cameras[1].problem, "no program is sending to it");
}

TEST_F(Drivers, EachFormatArrivesInItsOwnFormWithTheRightColours) {
    for (const auto& [format, form] : {std::pair(CameraFormat::yuyv, PixelFormat::yuyv),
                                       {CameraFormat::nv12, PixelFormat::nv12},
                                       {CameraFormat::uyvy, PixelFormat::yuyv},
                                       {CameraFormat::yuv420, PixelFormat::yuv420p},
                                       {CameraFormat::rgb, PixelFormat::rgb},
                                       {CameraFormat::bgr, PixelFormat::bgr}}) {
        const std::unique_ptr<Source> source = open_vivid(format);
        EXPECT_EQ(camera_of(*source)->status().mode, (CameraMode{format, {320, 180}, 10}));
        EXPECT_EQ(source->read()->format, form);
        EXPECT_LE(error_of_next_frame(*source), 3) << format_text(format);
    }
}

TEST_F(Drivers, TheMatrixAndTheRangeAreTheDrivers) {
    set_vivid(Vivid::matrix, V4L2_YCBCR_ENC_709);
    set_vivid(Vivid::range, V4L2_QUANTIZATION_FULL_RANGE);
    const std::unique_ptr<Source> source = open_vivid();
    EXPECT_EQ(source->read()->color, (ColorTags{YuvMatrix::bt709, true}));
    EXPECT_LE(error_of_next_frame(*source), 3);
    set_vivid(Vivid::matrix, 0);
    set_vivid(Vivid::range, 0);
}

TEST_F(Drivers, ControlsAndTheModeChangeWhileItPlays) {
    const std::unique_ptr<Source> source = open_vivid();
    const std::shared_ptr<Camera> camera = camera_of(*source);
    camera->set_control(V4L2_CID_SATURATION, 0);
    EXPECT_TRUE(eventually([&] { return error_of_next_frame(*source) > 100; }));
    camera->set_control(V4L2_CID_SATURATION, 128);
    EXPECT_TRUE(eventually([&] { return error_of_next_frame(*source) <= 3; }));
    camera->set_mode({CameraFormat::nv12, {640, 360}, 5});
    EXPECT_TRUE(eventually([&] { return source->read()->size == Size{640, 360}; }));
    EXPECT_EQ(source->info().frame_rate, 5);
}

TEST_F(Drivers, BusyAndForbiddenCamerasSayWhichAndWhatToDo) {
    ASSERT_EQ(seteuid(65534), 0);
    const std::string forbidden = refusal_of([&] { open_vivid(); });
    const std::vector<CameraDevice> listed = list_cameras();
    ASSERT_EQ(seteuid(0), 0);
    EXPECT_THAT(forbidden, AllOf(HasSubstr("no permission"), HasSubstr("usermod -aG video")));
    EXPECT_EQ(listed.at(0).name, "vivid-000-vid-cap");

    const std::unique_ptr<Source> first = open_vivid();
    first->read();
    EXPECT_THAT(refusal_of([&] { open_vivid(); }), HasSubstr("it is busy; close"));
    EXPECT_LE(error_of_next_frame(*first), 3);
}

TEST_F(Drivers, OpeningAndClosingLeaksNothing) {
    const auto look = [&] { EXPECT_TRUE(open_vivid()->read()); };
    look();
    const long threads = count_own("task");
    const long descriptors = count_own("fd");
    for (int time = 0; time < 10; ++time) look();
    EXPECT_TRUE(eventually([&] { return count_own("task") <= threads; }));
    EXPECT_EQ(count_own("fd"), descriptors);
    EXPECT_THAT(read_file("/proc/self/maps"), testing::Not(HasSubstr("/dev/video")));
}

TEST_F(Drivers, MjpegDecodesSkipsBrokenFramesAndSurvivesAStall) {
    const JpegWebcam webcam;
    std::unique_ptr<Source> source = open_source("/dev/video2", *backend, {.waits_for_camera = true});
    const std::shared_ptr<Camera> camera = camera_of(*source);
    std::atomic<int> frames = 0;
    std::jthread reader([&] {
        for (; const std::optional<Frame> frame = source->read(); ++frames) {
            EXPECT_LE(error_of_bars(picture_of(*backend, *frame)), 3);
        }
    });
    EXPECT_TRUE(webcam.send_until("whole.jpg", [&] { return frames > 1; }));
    EXPECT_TRUE(webcam.send_until("broken.jpg", [&] { return camera->status().damaged > 0; }));
    EXPECT_TRUE(eventually([&] { return camera->status().trouble == "Loopback2 is sending no pictures"; }));
    EXPECT_TRUE(webcam.send_until("whole.jpg", [&] { return camera->status().trouble.empty(); }));
    source->interrupt();
    reader.join();

    // A wait for a picture has just begun, and would last 10 s.
    const auto closing = std::chrono::steady_clock::now();
    source.reset();
    EXPECT_LT(std::chrono::steady_clock::now() - closing, 8s);
}

TEST_F(Drivers, FFmpegReadsTheVirtualCameraAfterAChangeOfSize) {
    const auto start = [](const std::string& device) {
        std::unique_ptr<LiveOutput> output = start_live_output({device, {{127, 64}}, 10}, {}, {});
        output->wait_until_open();
        return output;
    };
    EXPECT_THAT(refusal_of([&] { start("/dev/video9"); }), HasSubstr("sudo modprobe v4l2loopback video_nr=9"));
    EXPECT_THAT(refusal_of([&] { start("/dev/video0"); }), HasSubstr("not a virtual camera"));

    const std::unique_ptr<LiveOutput> output = start("");
    EXPECT_EQ(output->status().name, "/dev/video1");
    EXPECT_THAT(refusal_of([&] { start("/dev/video1"); }), HasSubstr("it is busy"));
    for (const Frame& frame :
         {random_image({40, 90}, Layout::rgbx, 1).frame(), *open_source("odd.ppm", *backend)->read()}) {
        const long before = output->status().frames;
        output->take(filtered_by(*backend, frame, {.packing = output->wait_until_open()}).packed);
        ASSERT_TRUE(eventually([&] { return output->status().frames > before; }));
    }
    ffmpeg("-f v4l2 -i /dev/video1 -vf trim=start_frame=3 -frames:v 1 read-back.png");
    EXPECT_FALSE(output->finish().failure);
    EXPECT_FALSE(start("/dev/video1")->finish().failure) << "the device is dead after its first writer";
}

TEST_F(Drivers, ARecordingGoesOnThroughAnUnplugAndEndsWholeOnCtrlC) {
    auto program =
        std::async(std::launch::async, shell,
                   "echo $$ >/tmp/pid; exec env --default-signal=INT filterdeck render camera:0 --size 320x180 "
                   "--fps 4 -f invert -o clip.mp4 2>/tmp/said");
    const auto has_grown = [size = std::uintmax_t{}]() mutable {
        std::error_code absent;
        const std::uintmax_t now = std::filesystem::file_size("clip.mp4", absent);
        return !absent && std::exchange(size, now) < now;
    };
    const auto has_said = [](const char* words) {
        return eventually([&] { return read_file("/tmp/said").find(words) != std::string::npos; });
    };
    const std::function<bool()> grows = has_grown;
    EXPECT_TRUE(eventually(grows, program_start)) << read_file("/tmp/said");
    EXPECT_THAT(refusal_of([&] { open_vivid(); }), HasSubstr("close filterdeck"));
    {
        const VideoNode keeps_it_away("/dev/video0");
        set_vivid(Vivid::unplug, 1);
        EXPECT_TRUE(has_said("waiting for it"));
    }
    EXPECT_TRUE(has_said("vivid is back, as camera:0"));
    EXPECT_TRUE(eventually([] { return read_file("/tmp/said").ends_with("camera:0\n"); }));
    grows();
    EXPECT_TRUE(eventually(grows));
    ASSERT_EQ(kill(std::stoi(read_file("/tmp/pid")), SIGINT), 0);
    EXPECT_EQ(program.get().status, 0) << read_file("/tmp/said");
}

// Last, since it leaves vivid under another number.
TEST_F(Drivers, ACameraComesBackUnderAnotherNumberInItsOwnForm) {
    const std::unique_ptr<Source> source = open_vivid();
    const std::shared_ptr<Camera> camera = camera_of(*source);
    const Time before = source->read()->time;
    const VideoNode keeps_the_number("/dev/video0");
    write_file(fmt::format("{}unbind", vivid_driver), "vivid.0");
    ASSERT_TRUE(eventually([&] { return camera->status().lost; }));
    write_file(fmt::format("{}bind", vivid_driver), "vivid.0");
    ASSERT_TRUE(eventually([&] { return camera->status().trouble.empty(); }));
    EXPECT_EQ(camera->status().device.input, "camera:3");
    const Frame frame = source->read().value();
    EXPECT_EQ(frame.format, PixelFormat::yuyv);
    EXPECT_EQ(frame.size, (Size{320, 180}));
    EXPECT_GT(frame.time, before);
}

}  // namespace
}  // namespace filterdeck::test
