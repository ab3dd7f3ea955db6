#include "core/live/live_output.hpp"

#include <algorithm>

#include "core/plan/planner.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

/// Planning reads no pixels, and no side input changes the picture's size.
class BlankSideInputs final : public SideInputs {
public:
    Frame frame_at(const std::string& /*input*/, Time /*time*/) override { return {.size = {2, 2}}; }
};

/// The source's own time between two frames, unless it has jumped: then the time between their arrivals.
Time step_between(const Frame& earlier, const Frame& later) {
    const Time stamped = later.time - earlier.time;
    const Time waited = later.arrival - earlier.arrival;
    return stamped > Time{} && std::chrono::abs(stamped - waited) < 1s ? stamped : std::max(waited, Time{1});
}

}  // namespace

ImageShape filtered_shape(Size source, const Chain& chain) {
    BlankSideInputs side_inputs;
    const Plan plan = plan_chain({.size = source}, chain, &side_inputs);
    return plan.images[plan.result];
}

LiveOutput::LiveOutput(std::string name, Opener opener, LiveRules rules, std::function<void()> on_change)
    : rules_(rules),
      on_change_(std::move(on_change)),
      status_{.name = std::move(name)},
      thread_([this, open = std::move(opener)] { run(open); }) {}

Packing LiveOutput::wait_until_open() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return status_.packing || status_.ended; });
    if (!status_.packing) std::rethrow_exception(status_.failure);
    return *status_.packing;
}

void LiveOutput::take(Frame frame) {
    const std::lock_guard lock(mutex_);
    if (stopping_) return;
    if (waiting_.size() >= rules_.backlog) {
        waiting_.pop_front();
        ++status_.dropped;
    }
    waiting_.push_back(std::move(frame));
    changed_.notify_all();
}

void LiveOutput::stop() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
}

LiveStatus LiveOutput::finish() {
    stop();
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return status_.ended; });
    return status_;
}

LiveStatus LiveOutput::status() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

void LiveOutput::report(const std::function<void(LiveStatus&)>& change) {
    // Under the lock, so that nothing is called once the end has been seen.
    const std::lock_guard lock(mutex_);
    change(status_);
    changed_.notify_all();
    if (on_change_) on_change_();
}

void LiveOutput::run(const Opener& opener) {
    std::vector<std::string> notes;
    std::exception_ptr failure;
    try {
        const std::unique_ptr<Sink> sink = opener(notes);
        report([&](LiveStatus& status) { status.packing = sink->packing(); });
        write_all(*sink);
        sink->finish(std::nullopt);
    } catch (...) {
        failure = std::current_exception();
    }
    report([&](LiveStatus& status) {
        stopping_ = true;
        waiting_.clear();
        status.notes = std::move(notes);
        status.failure = failure;
        status.ended = true;
    });
}

/// An empty frame if none has come within `patience`; nothing at the end.
std::optional<Frame> LiveOutput::next(Time patience) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, patience, [this] { return stopping_ || !waiting_.empty(); })) return Frame{};
    if (waiting_.empty()) return std::nullopt;
    Frame frame = std::move(waiting_.front());
    waiting_.pop_front();
    return frame;
}

void LiveOutput::write_all(Sink& sink) {
    Frame last;        // With the source's time.
    Time last_time{};  // In the output.
    Time written = -1ns;
    auto taken_at = std::chrono::steady_clock::now();
    for (long frames = 0; frames != rules_.frames;) {
        std::optional<Frame> frame = next(rules_.repeat_every);
        if (!frame) return;
        if (*frame) {
            if (last) last_time += step_between(last, *frame);
            last = *frame;
            taken_at = std::chrono::steady_clock::now();
            frame->time = std::max(last_time, written + 1ns);
            ++frames;
        } else {
            // A repeat lags by one interval, so that the next true frame still comes after it.
            const Time lagging = std::chrono::steady_clock::now() - taken_at - rules_.repeat_every;
            if (!last || lagging < rules_.repeat_every / 2) continue;
            frame = last;
            frame->time = last_time + lagging;
        }
        // Half a millisecond allows for the rounding of a file's times.
        if (rules_.length && written >= Time{} && frame->time + 500us >= *rules_.length) return;
        sink.write(*frame);
        written = frame->time;
        const std::lock_guard lock(mutex_);
        status_.frames = frames;
        status_.length = written + frame->duration;
    }
}

}  // namespace filterdeck
