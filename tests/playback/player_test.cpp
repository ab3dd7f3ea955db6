#include "core/playback/player.hpp"

#include <gmock/gmock.h>

#include "core/cpu/cpu_backend.hpp"
#include "core/playback/frame_meter.hpp"
#include "core/playback/picture_reader.hpp"
#include "tests/playback/fakes.hpp"
#include "tests/playback/helpers.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Chain blur_outside_the_picture() {
    Filter filter(find_filter_type("box-blur"));
    filter.mask.regions = {Region{{Place{{100}, {100}, {10}, {10}}}}};
    return {filter};
}

class PlayerTest : public testing::Test {
protected:
    void open_file(int frames, const Transport& transport, bool with_sound = false) {
        player->set_transport(transport);
        player->open("file", [this, frames, with_sound] {
            return Media{std::make_unique<FakeFile>(frames, file),
                         with_sound ? std::make_unique<FakeSound>(sound) : nullptr};
        });
    }

    void open_camera() {
        player->open("camera", [this] { return Media{std::make_unique<FakeCamera>(camera, camera_reads)}; });
    }

    /// Every frame that plays leaves its number in `played`. It waits while the test holds `played_mutex`.
    Tap recorder(Chain chain = {}) {
        return {std::move(chain), {.format = PixelFormat::rgbx}, [this](const Frame& frame) {
                    ++tap_calls;
                    const std::lock_guard lock(played_mutex);
                    played.push_back(frame.planes[0].data[0]);
                }};
    }

    std::vector<int> played_so_far() {
        const std::lock_guard lock(played_mutex);
        return played;
    }

    bool shows(const std::vector<int>& color) {
        return eventually([&] {
            if (auto newest = player->take_picture()) picture = std::move(*newest);
            return picture.filtered && color_of(picture.filtered) == color;
        });
    }
    bool shows_frame(int number) { return shows({number, 100, 200}); }

    bool reports(const std::string& message) {
        return eventually([&] { return player->take_errors() == std::vector{message}; });
    }

    static constexpr Transport paused{.playing = false};

    FileControls file;
    SoundControls sound;
    Channel<int> camera{16};
    std::atomic<int> camera_reads = 0;
    std::atomic<int> changes = 0;
    std::atomic<int> tap_calls = 0;
    std::mutex played_mutex;
    std::vector<int> played;
    std::unique_ptr<Backend> backend = make_cpu_backend();
    Picture picture;
    std::unique_ptr<Player> player = std::make_unique<Player>(*backend, nullptr, Look{}, [this] { ++changes; });
};

TEST_F(PlayerTest, PlaysInOrderToTheLastFrameAndStopsThere) {
    player->set_look({.taps = {recorder()}});
    open_file(12, {.loop = false});
    ASSERT_TRUE(eventually([&] { return player->status().finished; }));
    EXPECT_TRUE(shows_frame(11));
    EXPECT_FALSE(player->status().transport.playing);
    const std::vector<int> numbers = played_so_far();
    EXPECT_EQ(numbers.front(), 0);
    EXPECT_EQ(std::adjacent_find(numbers.begin(), numbers.end(), std::greater_equal()), numbers.end());
    EXPECT_EQ(player->status().dropped, 11) << "each frame but the last was late, or replaced in the mailbox";

    player->set_transport({.loop = false});
    EXPECT_TRUE(eventually([&] { return std::ranges::count(played_so_far(), 0) == 2; })) << "play starts it again";
}

TEST_F(PlayerTest, LoopsBetweenTheMarks) {
    open_file(100, paused);
    ASSERT_TRUE(shows_frame(0));
    player->seek(40 * frame_period);
    ASSERT_TRUE(shows_frame(40));
    player->set_look({.taps = {recorder()}});
    player->set_transport({.in = 40 * frame_period, .out = 44 * frame_period});
    ASSERT_TRUE(eventually([&] { return std::ranges::count(played_so_far(), 40) >= 3; }));
    EXPECT_THAT(played_so_far(), testing::Each(testing::AllOf(testing::Ge(40), testing::Lt(44))));
    EXPECT_THAT(played_so_far(), testing::Contains(43));
}

TEST_F(PlayerTest, SeeksAndStepsToExactFrames) {
    open_file(50, paused);
    ASSERT_TRUE(shows_frame(0));
    player->seek(20 * frame_period + 9ms);
    ASSERT_TRUE(shows_frame(20));
    EXPECT_EQ(player->status().position, 20 * frame_period);
    player->step(3);
    ASSERT_TRUE(shows_frame(23));
    player->step(-5);
    ASSERT_TRUE(shows_frame(18));
    player->seek(1h);
    ASSERT_TRUE(shows_frame(49));
    player->step(1);
    ASSERT_TRUE(eventually([&] { return player->status().finished; }));
    player->step(-1);
    ASSERT_TRUE(shows_frame(48));
    player->seek(-1s);
    EXPECT_TRUE(shows_frame(0));
}

TEST_F(PlayerTest, ScrubbingMakesOnlyTheNewestSeek) {
    open_file(100, paused);
    ASSERT_TRUE(shows_frame(0));
    {
        const std::lock_guard slow_seek(file.seek_gate);
        player->seek(frame_period);
        ASSERT_TRUE(eventually([&] { return file.seeks == 1; }));
        for (int number = 2; number <= 90; ++number) player->seek(number * frame_period);
    }
    EXPECT_TRUE(shows_frame(90));
    EXPECT_EQ(file.seeks, 2);
}

TEST_F(PlayerTest, ThePictureFollowsTheSoundAndSkipsLateFrames) {
    player->set_look({.taps = {recorder()}});
    open_file(250, {.speed = 2, .volume = 0.5F}, true);
    ASSERT_TRUE(eventually([&] { return sound.playing.load(); }));
    EXPECT_EQ(sound.speed, 2);
    EXPECT_EQ(sound.volume, 0.5F);

    sound.position = 60 * frame_period;
    ASSERT_TRUE(eventually([&] { return player->status().position >= 60 * frame_period; }));
    std::this_thread::sleep_for(100ms);
    EXPECT_LE(player->status().position, 62 * frame_period) << "the picture waits for the sound";
    EXPECT_LT(played_so_far().size(), 60U);

    player->set_transport(paused);
    ASSERT_TRUE(eventually([&] { return !sound.playing; }));
    player->seek(200 * frame_period + 1ms);
    ASSERT_TRUE(shows_frame(200));
    player->set_transport({});
    ASSERT_TRUE(eventually([&] { return sound.playing.load(); }));
    EXPECT_EQ(sound.position.load(), 200 * frame_period);
}

TEST_F(PlayerTest, ALiveSourceShowsItsNewestFrameAfterASlowOne) {
    player->set_look({.taps = {recorder()}});
    open_camera();
    {
        const std::lock_guard slow_chain(played_mutex);
        camera.push(0);
        ASSERT_TRUE(eventually([&] { return tap_calls == 1; }));
        for (int number = 1; number <= 5; ++number) camera.push(number);
        ASSERT_TRUE(eventually([&] { return camera_reads == 7; }));
    }
    EXPECT_TRUE(shows_frame(5));
    EXPECT_THAT(played_so_far(), ElementsAre(0, 5));
    EXPECT_GE(player->status().dropped, 4);
}

TEST_F(PlayerTest, AStillIsFilteredAgainWhenTheChainChangesAndIsOtherwiseIdle) {
    open_file(1, {});
    ASSERT_TRUE(shows_frame(0));
    ASSERT_TRUE(eventually([&] { return player->status().finished; }));
    player->set_look({.chain = swapped("bgr")});
    ASSERT_TRUE(shows({200, 100, 0}));
    EXPECT_FALSE(picture.fresh);
    EXPECT_EQ(picture.filter_microseconds.size(), 1U);

    const int before = changes;
    std::this_thread::sleep_for(100ms);
    EXPECT_LE(changes, before + 1) << "the last picture's own call may come late";
    EXPECT_EQ(file.seeks, 0);
}

TEST_F(PlayerTest, AFailedChainGivesItsReasonAndNoPicture) {
    open_file(10, paused);
    ASSERT_TRUE(shows_frame(0));
    player->set_look({.chain = blur_outside_the_picture(), .taps = {recorder(blur_outside_the_picture())}});
    player->step(2);
    ASSERT_TRUE(eventually([&] { return player->status().position == 2 * frame_period; }));
    EXPECT_THAT(player->status().chain_error, HasSubstr("4x4"));
    EXPECT_FALSE(player->take_picture());
    EXPECT_EQ(tap_calls, 0);

    player->set_look({.chain = swapped("bgr")});
    EXPECT_TRUE(shows({200, 100, 2}));
    EXPECT_EQ(player->status().chain_error, "");
}

TEST_F(PlayerTest, MakesTheReferenceTheProbedPictureAndEachTapsOwn) {
    player->set_look({swapped("bgr"), swapped("grb"), Chain{}, {recorder(swapped("gbr")), recorder(swapped("bgr"))}});
    open_file(1, {});
    ASSERT_TRUE(shows({200, 100, 0}));
    EXPECT_THAT(color_of(picture.reference), ElementsAre(100, 0, 200));
    EXPECT_THAT(color_of(picture.probed), ElementsAre(0, 100, 200));
    EXPECT_THAT(played_so_far(), ElementsAre(100, 200));
}

TEST_F(PlayerTest, ASlowOrFailedOpenLeavesTheOldSourceWorking) {
    open_file(10, paused);
    ASSERT_TRUE(shows_frame(0));
    player->open("slow", [this]() -> Media {
        camera.pop();
        throw Error("slow: no answer");
    });
    player->step(1);
    EXPECT_TRUE(shows_frame(1));
    EXPECT_EQ(player->status().opening, "slow");
    camera.close();
    EXPECT_TRUE(reports("slow: no answer"));
    EXPECT_EQ(player->status().opening, "");
    EXPECT_EQ(player->status().input, "file");
}

TEST_F(PlayerTest, LeavesAStalledCameraAtOnce) {
    open_camera();
    ASSERT_TRUE(eventually([&] { return camera_reads == 1; }));
    open_file(1, {});
    EXPECT_TRUE(shows_frame(0));
}

TEST_F(PlayerTest, ADamagedFilePlaysUpToTheDamage) {
    file.damaged_at = 5;
    open_file(10, {.loop = false});
    EXPECT_TRUE(reports("file: damaged"));
    EXPECT_TRUE(shows_frame(4));
}

TEST(FrameMeter, GivesTheRateAndTheDelaysPercentiles) {
    FrameMeter meter;
    for (int frame = 1; frame <= 200; ++frame) {
        const WallTime shown = WallTime{} + frame * 20ms;
        meter.note(shown - frame * 100us, shown);
    }
    EXPECT_EQ(meter.frames(), 200);
    EXPECT_DOUBLE_EQ(meter.rate(), 50);
    EXPECT_DOUBLE_EQ(meter.recent_rate(), 50);
    EXPECT_NEAR(meter.delay_milliseconds(0.5), 10, 0.1);
    EXPECT_NEAR(meter.delay_milliseconds(0.99), 19.8, 0.2);
    EXPECT_NEAR(meter.recent_delay_milliseconds(), 17.5, 1e-9);
}

TEST(PictureReader, CountsEachChannelsValues) {
    const Frame frame = numbered_frame(7);
    const std::unique_ptr<Backend> backend = make_cpu_backend();
    const Histogram counts = PictureReader(*backend).histogram({frame.planes[0].data, frame.planes[0].pitch, 3, 4});
    EXPECT_THAT((std::vector{counts[0][7], counts[1][100], counts[2][200]}), testing::Each(12));
}

}  // namespace
}  // namespace filterdeck
