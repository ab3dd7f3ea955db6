#include "core/pipeline/capture.hpp"

namespace filterdeck {
namespace {

constexpr std::size_t frames_ahead = 3;

}  // namespace

Capture::Capture(Source& source, std::function<void()> on_change, std::optional<Time> start)
    : source_(source),
      on_change_(std::move(on_change)),
      frames_(source.info().live ? 1 : frames_ahead),
      thread_([this, start, live = source.info().live] { read_all(live, start); }) {}

Capture::~Capture() {
    frames_.close();
    if (!source_.info().seekable) source_.interrupt();
}

std::optional<Frame> Capture::next() {
    std::optional<Frame> frame = frames_.pop();
    if (!frame && error_) std::rethrow_exception(std::exchange(error_, nullptr));
    return frame;
}

void Capture::read_all(bool live, std::optional<Time> start) {
    try {
        if (start) source_.seek(*start);
        while (std::optional<Frame> frame = source_.read()) {
            frame->arrival = std::chrono::steady_clock::now();
            if (live) {
                if (frames_.push_newest(std::move(*frame))) ++dropped_;
            } else if (!frames_.push(std::move(*frame))) {
                break;
            }
            if (on_change_) on_change_();
        }
    } catch (...) {
        error_ = std::current_exception();
    }
    frames_.close();
    ended_ = true;
    if (on_change_) on_change_();
}

}  // namespace filterdeck
