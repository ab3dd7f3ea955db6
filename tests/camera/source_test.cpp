#include <malloc.h>

#include "app/media/camera/camera_source.hpp"
#include "core/playback/player.hpp"
#include "core/text/filter_text.hpp"
#include "tests/camera/fake_driver.hpp"
#include "tests/camera/helpers.hpp"

namespace filterdeck::test {
namespace {

class Cameras : public testing::Test {
protected:
    void open(FeedTiming timing = {1h, 1ms}, const SourceOptions& options = {.waits_for_camera = true}) {
        if (driver->list().empty()) driver->plug({device});
        source = std::make_unique<CameraSource>(driver, device, *backend, options, timing);
    }

    CameraStatus status() const { return source->camera()->status(); }
    int read_gray() const { return source->read().value().planes[0].data[0]; }

    /// Returns once the source has it.
    void send(const FakeDriver::Picture& picture) {
        ASSERT_TRUE(eventually([&] { return driver->grabs > sent; }));
        driver->send(picture);
        ++sent;
        ASSERT_TRUE(eventually([&] { return driver->grabs > sent; }));
    }

    void unplug(std::vector<CameraDevice> left = {}) {
        driver->plug(std::move(left));
        driver->fail();
        ASSERT_TRUE(eventually([&] { return status().lost; }));
    }

    CameraDevice device{"camera:0", "Webcam", "usb-1", {FakeDriver::gray_mode}};
    std::unique_ptr<Backend> backend = make_cpu_backend();
    std::shared_ptr<FakeDriver> driver = std::make_shared<FakeDriver>();
    std::unique_ptr<CameraSource> source;
    int sent = 0;
};

TEST_F(Cameras, ShowTheModeThatTheDriverSet) {
    driver->top_rate = 7.5;
    open();
    EXPECT_EQ(status().mode.frame_rate, 7.5);
    EXPECT_EQ(source->info().frame_rate, 7.5);
}

TEST_F(Cameras, GiveTheNewestFrameAtTheTimeThatItWasTaken) {
    open();
    const auto start = std::chrono::steady_clock::now() - 1s;
    send({std::string(8, 1), start});
    EXPECT_EQ(source->read()->time, 0ms);
    for (const int number : {2, 3, 4}) send({std::string(8, static_cast<char>(number)), start + number * 37ms});
    const Frame newest = source->read().value();
    EXPECT_EQ(newest.planes[0].data[0], 4);
    EXPECT_EQ(newest.time, 4 * 37ms);
}

TEST_F(Cameras, DecodeJpegWithoutTablesAndSkipAndCountABrokenOne) {
    const ScratchFolder folder;
    write_jpegs({128, 64});
    device.modes = {{CameraFormat::mjpeg, {128, 64}, 30}};
    open();
    auto reading = std::async(std::launch::async, [&] { return source->read(); });
    for (const std::string& broken : {read_file("broken.jpg"), std::string(500, 'x')}) {
        const long before = status().damaged;
        send({broken});
        ASSERT_TRUE(eventually([&] { return status().damaged == before + 1; }));
    }
    send({read_file("whole.jpg")});
    const Frame frame = reading.get().value();
    EXPECT_EQ(frame.format, PixelFormat::yuv422p);
    EXPECT_LE(error_of_bars(picture_of(*backend, frame)), 3);
}

TEST_F(Cameras, SkipARawFrameThatIsCutShort) {
    open();
    auto reading = std::async(std::launch::async, [&] { return read_gray(); });
    send({std::string(7, 1)});
    ASSERT_TRUE(eventually([&] { return status().damaged == 1; }));
    driver->send_gray(2);
    EXPECT_EQ(reading.get(), 2);
}

TEST_F(Cameras, AreLetGoWhenUnpluggedAndNotAskedAgainAtOnce) {
    open({1h, 1h});
    const int listings = driver->listings;
    unplug();
    EXPECT_EQ(status().trouble, "Webcam is disconnected");
    std::this_thread::sleep_for(50ms);
    EXPECT_EQ(driver->streams, 0);
    EXPECT_EQ(driver->grabs, 1);
    EXPECT_EQ(driver->listings, listings);
}

TEST_F(Cameras, ComeBackUnderAnotherNumberWithTheirControlsButAsNoOtherCamera) {
    const CameraDevice twin{"camera:2", "Webcam", "usb-2", device.modes};
    driver->plug({device, twin});
    open();
    source->camera()->set_control(1, 42);
    driver->send_gray(1);
    const Time before = source->read()->time;
    unplug({twin});
    const int listings = driver->listings;
    ASSERT_TRUE(eventually([&] { return driver->listings > listings + 2; }));
    EXPECT_EQ(driver->streams, 0);

    const CameraDevice infrared{"camera:3", "Webcam", "usb-3", {{CameraFormat::gray, {2, 2}, 15}}};
    driver->busy = true;
    driver->plug({twin, infrared, {"camera:4", "Webcam", "usb-3", device.modes}});
    EXPECT_TRUE(eventually([&] { return status().trouble == "it is busy"; }));
    driver->busy = false;
    driver->send_gray(2);
    EXPECT_GT(source->read()->time, before);
    EXPECT_EQ(status().device.input, "camera:4");
    EXPECT_EQ(status().trouble, "");
    EXPECT_EQ(driver->exposure, 42);
}

TEST_F(Cameras, EndWithAnErrorWhereNobodyWaitsForThem) {
    open({1h, 1h}, {});
    unplug();
    EXPECT_EQ(refusal_of([&] { source->read(); }), "Webcam is disconnected");
}

TEST_F(Cameras, SayThatTheyHaveStalledAndCloseWithoutWaiting) {
    open({10ms, 1h});
    auto reading = std::async(std::launch::async, [&] { return source->read(); });
    EXPECT_TRUE(eventually([&] { return status().trouble == "Webcam is sending no pictures"; }));
    source->interrupt();
    EXPECT_FALSE(reading.get());
    const std::shared_ptr<Camera> outliving = source->camera();
    source.reset();
    EXPECT_EQ(driver->streams, 0);
}

TEST_F(Cameras, ChangeTheirModeWithoutBeingOpenTwice) {
    const CameraMode narrow{CameraFormat::gray, {2, 2}, 1000};
    device.modes.push_back(narrow);
    open();
    ASSERT_TRUE(eventually([&] { return driver->grabs == 1; }));
    source->camera()->set_mode(narrow);
    driver->send_gray(1);
    ASSERT_TRUE(eventually([&] { return status().mode == narrow; }));
    source->read();
    driver->send_gray(2);
    EXPECT_EQ(source->read()->size, narrow.size);
}

TEST_F(Cameras, AndFilesSwitch200TimesWithTheChainKeptAndNothingLeaked) {
    const ScratchFolder folder;
    ffmpeg("-f lavfi -i color=black:s=64x48:d=0.2 clip.mp4");
    driver->plug({device});
    Player player(*backend, nullptr, {{parse_filter("invert")}}, [] {});
    const auto shows_white = [&](int width) {
        const std::optional<Picture> picture = player.take_picture();
        return picture && picture->filtered.view.width == width && picture->filtered.view.data[0] == 255;
    };
    const auto switch_times = [&](int count) {
        for (int done = 0; done < count; done += 2) {
            player.open("clip.mp4", [&] { return Media{open_source("clip.mp4", *backend)}; });
            ASSERT_TRUE(eventually([&] { return shows_white(64); }));
            player.open("camera:0", [&] {
                return Media{std::make_unique<CameraSource>(driver, device, *backend, SourceOptions{})};
            });
            driver->send_gray(0);
            ASSERT_TRUE(eventually([&] { return shows_white(4); }));
        }
    };
    const auto bytes_in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    switch_times(20);
    const long threads = count_own("task");
    const long descriptors = count_own("fd");
    const std::size_t bytes = bytes_in_use();
    switch_times(200);
    EXPECT_TRUE(eventually([&] { return count_own("task") <= threads; }));
    EXPECT_EQ(count_own("fd"), descriptors);
    EXPECT_LT(bytes_in_use(), bytes + 100'000);
    EXPECT_THAT(player.take_errors(), testing::IsEmpty());
}

}  // namespace
}  // namespace filterdeck::test
