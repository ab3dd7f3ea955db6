#pragma once

#include <future>

#include "core/pipeline/channel.hpp"
#include "core/sink.hpp"

namespace filterdeck {

/// Feeds a sink on a thread of its own, so that encoding and filtering overlap.
class SinkThread {
public:
    explicit SinkThread(std::unique_ptr<Sink> sink)
        : sink_(std::move(sink)), done_(std::async(std::launch::async, [this] { write_all(); })) {}

    /// Leaves the output unfinished.
    ~SinkThread() {
        frames_.close();
        while (frames_.try_pop()) continue;
    }
    SinkThread(const SinkThread&) = delete;
    SinkThread& operator=(const SinkThread&) = delete;

    /// Waits for room. Throws the sink's error, if it has failed.
    void write(Frame frame) {
        if (!frames_.push(std::move(frame))) done_.get();
    }

    void finish(std::optional<Time> cut) {
        frames_.close();
        done_.get();
        sink_->finish(cut);
    }

private:
    static constexpr std::size_t frames_waiting = 4;

    void write_all() {
        try {
            while (const std::optional<Frame> frame = frames_.pop()) sink_->write(*frame);
        } catch (...) {
            frames_.close();
            throw;
        }
    }

    std::unique_ptr<Sink> sink_;
    Channel<Frame> frames_{frames_waiting};
    std::future<void> done_;  // Last, so that its thread ends first.
};

}  // namespace filterdeck
