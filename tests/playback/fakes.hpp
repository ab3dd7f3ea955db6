#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "core/error.hpp"
#include "core/pipeline/channel.hpp"
#include "core/playback/transport.hpp"

namespace filterdeck {

inline constexpr Time frame_period = std::chrono::milliseconds(10);

/// A small frame whose red is its number, whose green is 100 and whose blue is 200.
inline Frame numbered_frame(int number) {
    constexpr int side = 4;
    auto pixels = std::make_shared<std::vector<std::uint8_t>>();
    for (int pixel = 0; pixel < side * side; ++pixel) {
        pixels->insert(pixels->end(), {static_cast<std::uint8_t>(number), 100, 200, 255});
    }
    Frame frame{.size = {side, side}, .time = number * frame_period, .duration = frame_period, .owner = pixels};
    frame.planes[0] = {pixels->data(), side * 4};
    return frame;
}

/// What a test can see of a FakeFile, and do to it, after handing it over.
struct FileControls {
    std::atomic<int> seeks = 0;
    std::mutex seek_gate;  ///< A seek waits while the test holds this.
    int damaged_at = -1;
};

class FakeFile final : public Source {
public:
    FakeFile(int frames, FileControls& controls) : frames_(frames), controls_(controls) {}

    SourceInfo info() const override {
        return {.name = "file", .duration = frames_ * frame_period, .still = frames_ == 1, .seekable = true};
    }
    std::optional<Frame> read() override {
        if (next_ == controls_.damaged_at) throw Error("file: damaged");
        return next_ < frames_ ? std::optional(numbered_frame(next_++)) : std::nullopt;
    }
    void seek(Time time) override {
        ++controls_.seeks;
        const std::lock_guard lock(controls_.seek_gate);
        next_ = static_cast<int>(time / frame_period);
    }

private:
    int frames_;
    int next_ = 0;
    FileControls& controls_;
};

/// Gives the frames that the test puts in its channel, and else waits.
class FakeCamera final : public Source {
public:
    FakeCamera(Channel<int>& numbers, std::atomic<int>& reads) : numbers_(numbers), reads_(reads) {}

    SourceInfo info() const override { return {.name = "camera", .live = true}; }
    std::optional<Frame> read() override {
        ++reads_;
        const std::optional<int> number = numbers_.pop();
        return number ? std::optional(numbered_frame(*number)) : std::nullopt;
    }
    void seek(Time /*time*/) override { throw Error("a camera cannot seek"); }
    void interrupt() override { numbers_.close(); }

private:
    Channel<int>& numbers_;
    std::atomic<int>& reads_;
};

/// The position stands still until the test moves it, which makes the test the clock.
struct SoundControls {
    std::atomic<bool> playing = false;
    std::atomic<Time> position{};
    std::atomic<double> speed = 0;
    std::atomic<float> volume = 1;
};

class FakeSound final : public Sound {
public:
    explicit FakeSound(SoundControls& controls) : controls_(controls) {}

    void play(Time time, double speed) override {
        controls_.position = time;
        controls_.speed = speed;
        controls_.playing = true;
    }
    void pause() override { controls_.playing = false; }
    void set_volume(float volume) override { controls_.volume = volume; }
    std::optional<Time> position() const override {
        return controls_.playing ? std::optional(controls_.position.load()) : std::nullopt;
    }

private:
    SoundControls& controls_;
};

}  // namespace filterdeck
