#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "core/plan/plan.hpp"
#include "core/sink.hpp"

namespace filterdeck {

/// A recording, a snapshot or a virtual camera, by the name of its output.
struct LiveRequest {
    std::string output{};  ///< Empty for the first free virtual camera.
    ImageShape picture{};  ///< Pictures of another size are fitted into this one.
    double frame_rate = 0;
    bool microphone = false;
};

/// What `chain` makes of a source of this size. Throws a UsageError if it cannot apply.
ImageShape filtered_shape(Size source, const Chain& chain);

struct LiveRules {
    std::size_t backlog = 1;  ///< Frames that may wait for the sink. The oldest makes room for another.
    Time repeat_every = std::chrono::milliseconds(500);  ///< The last frame is written again while none comes.
    std::optional<long> frames{};                        ///< It ends by itself after this many,
    std::optional<Time> length{};                        ///< or after this long.
};

struct LiveStatus {
    std::string name{};                ///< Of the file or the device.
    std::optional<Packing> packing{};  ///< Set once it takes frames.
    long frames = 0;                   ///< Without the repeated ones.
    long dropped = 0;
    Time length{};
    std::vector<std::string> notes{};
    bool ended = false;
    std::exception_ptr failure{};
};

/// Feeds a sink in real time from a thread of its own, and drops frames rather than keep anyone waiting.
/// The sink's times start at zero and run on through a change of source. Any thread may call it.
class LiveOutput {
public:
    /// Runs on that thread. The sink may add to `notes` for as long as it lives.
    using Opener = std::function<std::unique_ptr<Sink>(std::vector<std::string>& notes)>;

    /// `on_change` is called from that thread when the sink has opened, and when it has ended.
    LiveOutput(std::string name, Opener opener, LiveRules rules, std::function<void()> on_change = {});
    ~LiveOutput() { stop(); }

    /// Throws what opening the sink threw.
    Packing wait_until_open();

    void take(Frame frame);

    /// The waiting frames are still written, and the output is made whole.
    void stop();

    /// Stops, and waits for the end.
    LiveStatus finish();

    LiveStatus status() const;

private:
    void run(const Opener& opener);
    void write_all(Sink& sink);
    std::optional<Frame> next(Time patience);
    void report(const std::function<void(LiveStatus&)>& change);

    const LiveRules rules_;
    const std::function<void()> on_change_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Frame> waiting_;
    bool stopping_ = false;
    LiveStatus status_;
    std::jthread thread_;
};

}  // namespace filterdeck
