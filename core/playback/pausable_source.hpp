#pragma once

#include <condition_variable>
#include <mutex>
#include <utility>

#include "core/source.hpp"

namespace filterdeck {

/// A source whose reads wait while it is paused. A live one would otherwise go on making frames that nobody sees.
class PausableSource final : public Source {
public:
    explicit PausableSource(Source& source) : source_(source) {}

    void set_paused(bool paused) {
        const std::lock_guard lock(mutex_);
        if (std::exchange(paused_, paused) != paused) changed_.notify_all();
    }

    SourceInfo info() const override { return source_.info(); }
    void seek(Time time) override { source_.seek(time); }

    std::optional<Frame> read() override {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !paused_; });
        lock.unlock();
        return source_.read();
    }

    void interrupt() override {
        source_.interrupt();
        set_paused(false);
    }

private:
    Source& source_;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool paused_ = false;
};

}  // namespace filterdeck
