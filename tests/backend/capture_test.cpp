#include "core/pipeline/capture.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "core/error.hpp"

namespace filterdeck::test {
namespace {

TEST(Channels, DeliverEverythingInOrderThroughLittleRoom) {
    Channel<int> channel(2);
    const std::jthread producer([&channel] {
        for (int item = 0; item < 500; ++item) channel.push(item);
        channel.close();
    });
    int received = 0;
    while (const std::optional<int> item = channel.pop()) EXPECT_EQ(*item, received++);
    EXPECT_EQ(received, 500);
}

TEST(Channels, MakeRoomForTheNewestByDroppingTheOldest) {
    Channel<int> channel(2);
    EXPECT_EQ(channel.push_newest(1), std::nullopt);
    EXPECT_EQ(channel.push_newest(2), std::nullopt);
    EXPECT_EQ(channel.push_newest(3), 1);
    EXPECT_EQ(channel.try_pop(), 2);
    EXPECT_EQ(channel.try_pop(), 3);
    EXPECT_EQ(channel.try_pop(), std::nullopt);
}

TEST(Channels, ReleaseAWaitingProducerOnCloseAndKeepWhatTheyHold) {
    Channel<int> channel(1);
    channel.push(1);
    const std::jthread closer([&channel] { channel.close(); });
    EXPECT_FALSE(channel.push(2));
    EXPECT_EQ(channel.pop(), 1);
    EXPECT_EQ(channel.pop(), std::nullopt);
}

/// Frames whose times count from 0; then it ends, fails, or waits to be interrupted.
class CountingSource final : public Source {
public:
    enum class End : std::uint8_t { cleanly, broken, never };

    CountingSource(SourceInfo info, int frames, End end) : info_(std::move(info)), frames_(frames), end_(end) {}

    SourceInfo info() const override { return info_; }
    std::optional<Frame> read() override {
        if (next_ < frames_) return Frame{.time = Time(next_++)};
        if (end_ == End::broken) throw Error("damaged");
        if (end_ == End::never) interrupted_.wait(false);
        return std::nullopt;
    }
    void seek(Time time) override { next_ = static_cast<int>(time.count()); }
    void interrupt() override {
        interrupted_ = true;
        interrupted_.notify_all();
    }

    int frames_read() const { return next_; }
    bool interrupted() const { return interrupted_; }

private:
    SourceInfo info_;
    int frames_;
    End end_;
    std::atomic<int> next_ = 0;
    std::atomic<bool> interrupted_ = false;
};

TEST(Captures, DropNoFrameOfAFileAndReadOnlyAFewAhead) {
    CountingSource source({.seekable = true}, 200, CountingSource::End::cleanly);
    Capture capture(source);
    int received = 0;
    while (const std::optional<Frame> frame = capture.next()) {
        EXPECT_EQ(frame->time.count(), received++);
        EXPECT_LE(source.frames_read(), received + 8);
    }
    EXPECT_EQ(received, 200);
    EXPECT_EQ(capture.dropped(), 0);
}

TEST(Captures, KeepOnlyTheNewestFrameOfALiveSource) {
    CountingSource source({.live = true}, 50, CountingSource::End::cleanly);
    Channel<bool> changes(1);
    Capture capture(source, [&changes] { changes.push_newest(true); });
    while (!capture.ended()) changes.pop();
    EXPECT_EQ(capture.next().value().time.count(), 49);
    EXPECT_FALSE(capture.next().has_value());
    EXPECT_EQ(capture.dropped(), 49);
}

TEST(Captures, ThrowAnErrorAfterTheFramesBeforeIt) {
    CountingSource source({.seekable = true}, 2, CountingSource::End::broken);
    Capture capture(source);
    EXPECT_TRUE(capture.next().has_value());
    EXPECT_TRUE(capture.next().has_value());
    EXPECT_THROW(capture.next(), Error);
}

TEST(Captures, InterruptAStalledCameraWhenDestroyed) {
    CountingSource source({.live = true}, 1, CountingSource::End::never);
    EXPECT_TRUE(Capture(source).next().has_value());
    EXPECT_TRUE(source.interrupted());
}

TEST(Captures, LeaveAFileReadyToSeek) {
    CountingSource source({.seekable = true}, 200, CountingSource::End::cleanly);
    EXPECT_TRUE(Capture(source).next().has_value());
    EXPECT_FALSE(source.interrupted());
    source.seek(Time(120));
    EXPECT_EQ(Capture(source).next().value().time.count(), 120);
}

}  // namespace
}  // namespace filterdeck::test
