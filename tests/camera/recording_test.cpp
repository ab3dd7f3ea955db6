#include "app/media/live/recording.hpp"

#include <sys/resource.h>

#include <cmath>
#include <csignal>

#include "app/media/live/live_outputs.hpp"
#include "tests/camera/helpers.hpp"

namespace filterdeck::test {
namespace {

constexpr int recorded_rate = 20;
constexpr Time recorded_period = 50ms;

/// Has heard a beep from 1 s to 1.1 s after the clock's zero, having been opened half a second before that zero.
class BeepingMicrophone final : public Microphone {
public:
    explicit BeepingMicrophone(const Time& now) : now_(now) {}

    int sample_rate() const override { return 44100; }

    Heard take() override {
        Heard heard{.end = std::chrono::steady_clock::time_point(now_)};
        for (double time = 0; (time = 1.0 * next_ / sample_rate()) < seconds(now_); ++next_) {
            heard.samples.push_back(time >= 1 && time < 1.1 ? 0.8 * std::sin(time * 6283) : 0);
        }
        if (!heard.samples.empty()) heard.samples.back() = NAN;  // As a faulty driver may leave it.
        return heard;
    }

private:
    const Time& now_;
    long next_ = -22050;
};

class Recordings : public testing::TestWithParam<std::string> {
protected:
    /// Noise, so that the file grows steadily.
    Frame frame_at(const Packing& packing, Time time) {
        Frame frame = random_image({64, 48}, Layout::rgbx, time.count()).frame();
        frame.time = time;
        frame.duration = recorded_period;
        frame.arrival += time;
        return filtered_by(*backend, frame, {.packing = packing}).packed;
    }

    std::unique_ptr<LiveOutput> start(const ExportSettings& settings = {}) const {
        return start_live_output({file, {{64, 48}}, recorded_rate}, settings, {});
    }

    std::unique_ptr<Sink> open_sink(std::unique_ptr<Microphone> microphone = {}) {
        const EncoderSpec spec{.output = file,
                               .format = &output_format(file),
                               .size = {64, 48},
                               .frame_rate = recorded_rate,
                               .live = true};
        auto staged = std::make_unique<StagedOutput>(file, true, std::vector<std::filesystem::path>{});
        return open_recording(spec, std::move(staged), std::move(microphone), notes);
    }

    /// Of a file that may end in a broken fragment.
    int frames_that_play() const {
        return static_cast<int>(
            shell("ffmpeg -v quiet -i " + file + " -vsync passthrough -s 2x2 -pix_fmt gray -f rawvideo -").out.size() /
            4);
    }

    ScratchFolder folder;
    std::string file = "clip." + GetParam();
    std::unique_ptr<Backend> backend = make_cpu_backend();
    Notes notes;
    Time now{};
};

INSTANTIATE_TEST_SUITE_P(, Recordings, testing::Values("mp4", "mov", "mkv", "webm"),
                         [](const auto& test) { return test.param; });

TEST_P(Recordings, KeepEachFramesOwnTimeAndTheSoundInStep) {
    const std::unique_ptr<Sink> sink = open_sink(std::make_unique<BeepingMicrophone>(now));
    std::vector<double> times;
    for (int index = 0; index < 30; now += index++ % 3 == 0 ? 83ms : 41ms) {
        sink->write(frame_at(sink->packing(), now));
        times.push_back(seconds(now));
    }
    sink->finish({});
    std::vector<double> played = times_of(file);
    const double first = played.at(0);
    for (double& time : played) time -= first;
    EXPECT_THAT(played, testing::Pointwise(testing::DoubleNear(0.002), times));
    EXPECT_NEAR(beep_time(file) - first, 1, 0.025);
    EXPECT_THAT(notes, testing::IsEmpty());
    EXPECT_EQ(folder.listing(), file);
}

TEST_P(Recordings, LoseUnderTwoSecondsToKill9EvenIfTheMicrophoneHasStopped) {
    constexpr int frames = 5 * recorded_rate;
    const auto record_and_die = [&] {
        const std::unique_ptr<Sink> sink = open_sink(std::make_unique<BeepingMicrophone>(now));
        for (int index = 0; index < frames; ++index) {
            now = std::min<Time>(index * recorded_period, 1s);
            sink->write(frame_at(sink->packing(), index * recorded_period));
        }
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(record_and_die(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_GE(frames_that_play(), frames - 2 * recorded_rate);
    EXPECT_EQ(folder.listing(), file);
}

TEST_P(Recordings, EndWithTheCauseOnAFullDiskAndLoseUnderTwoSeconds) {
    rlimit before{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
    const rlimit small{200'000, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    const std::unique_ptr<LiveOutput> output = start();
    const Packing packing = output->wait_until_open();
    for (int index = 0; index < 5000 && !output->status().ended; ++index) {
        output->take(frame_at(packing, index * recorded_period));
        eventually([&] { return output->status().frames > index || output->status().ended; });
    }
    const LiveStatus end = output->finish();
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &before), 0);
    ASSERT_TRUE(end.failure);
    EXPECT_EQ(refusal_of([&] { std::rethrow_exception(end.failure); }), "cannot write " + file + ": File too large");
    EXPECT_GT(end.frames, 3 * recorded_rate);
    EXPECT_GE(frames_that_play(), end.frames - 2 * recorded_rate);
}

TEST_P(Recordings, ReplaceNoFileUnaskedNorBeforeTheFirstFrame) {
    write_file(file, "earlier");
    EXPECT_THAT(refusal_of([&] { start()->wait_until_open(); }), HasSubstr("--overwrite"));
    EXPECT_FALSE(start({.overwrite = true})->finish().failure);
    EXPECT_EQ(read_file(file), "earlier");
    EXPECT_EQ(folder.listing(), file);
}

}  // namespace
}  // namespace filterdeck::test
