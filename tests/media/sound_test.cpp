#include <algorithm>
#include <cmath>
#include <mutex>
#include <thread>

#include "app/media/sound_player.hpp"
#include "tests/media/media_test.hpp"

namespace filterdeck::test {
namespace {

constexpr int rate = 48000;

/// The left channel since the speaker last stopped.
struct Recording {
    std::mutex mutex;
    std::vector<float> samples;
    int stops = 0;
    bool opened = false;
};

class FakeSpeaker final : public Speaker {
public:
    explicit FakeSpeaker(Recording& recording) : recording_(recording) { recording.opened = true; }

    int sample_rate() const override { return rate; }

    Time write(std::span<const float> samples) override {
        const std::lock_guard lock(recording_.mutex);
        for (std::size_t index = 0; index < samples.size(); index += channels)
            recording_.samples.push_back(samples[index]);
        return {};
    }

    void stop() override {
        const std::lock_guard lock(recording_.mutex);
        recording_.samples.clear();
        ++recording_.stops;
    }

private:
    Recording& recording_;
};

template <class Condition>
bool eventually(Condition holds) {
    for (int tries = 0; tries < 10000 && !holds(); ++tries) std::this_thread::sleep_for(at(0.002));
    return holds();
}

class Sounds : public testing::Test {
protected:
    std::unique_ptr<Sound> open(const std::string& clip) {
        return open_sound_on(clip, [this] { return std::make_unique<FakeSpeaker>(recording); });
    }

    /// The first `seconds` that the speaker gets for a call of play().
    std::vector<float> hear(Sound& sound, double from, double speed, double seconds) {
        const int stops = plays_++ == 0 ? 0 : recording.stops + 1;
        sound.play(at(from), speed);
        std::vector<float> heard;
        EXPECT_TRUE(eventually([&] {
            const std::lock_guard lock(recording.mutex);
            if (recording.stops >= stops) heard = recording.samples;
            return static_cast<double>(heard.size()) >= seconds * rate;
        }));
        return heard;
    }

    ScratchFolder folder;
    Recording recording;

private:
    int plays_ = 0;
};

double onset(const std::vector<float>& samples) {
    const auto loud = std::find_if(samples.begin(), samples.end(), [](float sample) { return sample > 0.1F; });
    return static_cast<double>(loud - samples.begin()) / rate;
}

/// From the median of the beep's periods.
double pitch(const std::vector<float>& samples) {
    std::vector<std::size_t> periods;
    for (std::size_t index = 1, last_rise = 0; index < samples.size(); ++index) {
        if (samples[index - 1] < 0.1F && samples[index] >= 0.1F)
            periods.push_back(index - std::exchange(last_rise, index));
    }
    std::sort(periods.begin(), periods.end());
    return rate / static_cast<double>(periods.at(periods.size() / 2));
}

TEST_F(Sounds, PlayFromAnyTimeAtAnySpeedAndTheSamePitch) {
    ffmpeg(numbered(100) + beep_at(2, 4) + "-g 20 clip.mp4");
    const auto sound = open("clip.mp4");
    EXPECT_FALSE(recording.opened);
    EXPECT_EQ(sound->position(), std::nullopt);
    for (const auto& [from, speed] : {std::pair(1.9, 1.0), {1.6, 2.0}, {1.9, 0.5}, {1.7, 1.0}}) {
        const std::vector<float> heard = hear(*sound, from, speed, 0.4);
        EXPECT_NEAR(onset(heard), (2 - from) / speed, speed == 1 ? 0.003 : 0.04 / speed) << speed;
        EXPECT_NEAR(pitch(heard), 1000, 25) << speed;
    }
}

TEST_F(Sounds, PositionRunsFromThePlaceAskedForToTheEnd) {
    ffmpeg(numbered(25) + beep_at(0.5, 1) + "clip.ts");
    const auto sound = open("clip.ts");
    sound->set_volume(0.5F);
    const std::vector<float> heard = hear(*sound, 0.4, 1, 0.3);
    EXPECT_NEAR(*std::max_element(heard.begin(), heard.end()), 0.8 * 0.5 * std::sqrt(0.5), 0.05);
    Time last = at(0.4);
    EXPECT_TRUE(eventually([&] {
        const std::optional<Time> position = sound->position();
        EXPECT_THAT(position.value_or(last), testing::AllOf(testing::Ge(at(0.4)), testing::Le(at(1.1))));
        last = position.value_or(last);
        return !position;
    }));
    sound->play({}, 1);
    EXPECT_NE(sound->position(), std::nullopt);
    sound->pause();
    EXPECT_EQ(sound->position(), std::nullopt);
}

TEST_F(Sounds, NoTrackOrNoDeviceIsSilence) {
    ffmpeg(numbered(5) + beep_at(0, 0.2) + "clip.mp4 -an silent.mp4");
    EXPECT_EQ(open("silent.mp4"), nullptr);
    EXPECT_EQ(open("pattern"), nullptr);
    std::atomic<bool> asked = false;
    const auto sound = open_sound_on("clip.mp4", [&] {
        asked = true;
        return std::unique_ptr<Speaker>();
    });
    sound->play({}, 1);
    EXPECT_TRUE(eventually([&] { return asked.load(); }));
    EXPECT_EQ(sound->position(), std::nullopt);
}

}  // namespace
}  // namespace filterdeck::test
