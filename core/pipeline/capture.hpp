#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <thread>

#include "core/pipeline/channel.hpp"
#include "core/source.hpp"

namespace filterdeck {

/// Reads a source on a thread of its own, a few frames ahead. A live source keeps only its newest frame.
/// To seek, destroy the capture and make another.
class Capture {
public:
    /// `on_change` is called on the capture thread after each frame, and at the end. That thread first seeks to
    /// `start`, if it is set.
    explicit Capture(Source& source, std::function<void()> on_change = {}, std::optional<Time> start = {});

    /// Interrupts a source that cannot seek, since its read may wait for ever.
    ~Capture();

    /// Waits for a frame. Nothing at the end; the source's error is thrown after the frames before it.
    std::optional<Frame> next();

    /// A frame if one is waiting.
    std::optional<Frame> try_next() { return frames_.try_pop(); }

    /// Once true, next() no longer waits.
    bool ended() const { return ended_; }

    /// Frames of a live source that a newer one replaced.
    long dropped() const { return dropped_; }

private:
    void read_all(bool live, std::optional<Time> start);

    Source& source_;
    std::function<void()> on_change_;
    Channel<Frame> frames_;
    std::exception_ptr error_;
    std::atomic<long> dropped_ = 0;
    std::atomic<bool> ended_ = false;
    std::jthread thread_;
};

}  // namespace filterdeck
