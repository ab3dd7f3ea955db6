#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "app/media/cudacodec/cudacodec.hpp"

namespace filterdeck {

/// Decodes one run on a thread of its own, which turns a reader that pulls and blocks into one that is sent packets.
class RunThread final : private PacketRun {
public:
    RunThread(const DecodeRun& decode, const CodedFormat& format);
    ~RunThread() override;

    void send(PacketPtr packet);

    /// No more packets follow.
    void end();

    /// Waits for a frame. Null if it needs a packet, or has finished.
    AvFramePtr receive();

    /// Whether it has stopped, and all its frames have been received.
    bool finished() const;

    /// Once finished: why, if that was early; else empty.
    const std::string& failure() const { return failure_; }

private:
    const AVPacket* next_packet() override;
    bool give(AvFramePtr frame) override;
    void close() override;
    void change(const std::function<void()>& edit);

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<PacketPtr> packets_;
    PacketPtr in_use_;
    AvFramePtr frame_;
    bool ended_ = false;
    bool closed_ = false;
    bool stopped_ = false;
    std::string failure_;
    std::jthread thread_;
};

}  // namespace filterdeck
