#pragma once

#include <deque>

#include "core/playback/look.hpp"

namespace filterdeck {

class LiveFaces;

/// What a LookRunner knows of one of the sources that it serves. A source that opens gets a new one.
struct Seat {
    bool selected = true;                       ///< If not, it gets only the chain of a Look.
    std::shared_ptr<SideInputs> side_inputs{};  ///< Null for the runner's.
    std::shared_ptr<LiveFaces> faces{};         ///< Null while no filter asks for them.
    bool resting = false;                       ///< The source stays on its frame.
    bool unsettled = false;  ///< That frame is worth adding again once it rests, for a better look at its faces.
};

/// A Pipeline that makes whole Pictures: the chain goes through its two slots, and whatever else a Look asks for
/// through a slot beside them.
class LookRunner {
public:
    LookRunner(Backend& backend, SideInputs* side_inputs);

    bool full() const { return main_.full(); }
    bool empty() const { return main_.empty(); }

    /// Adds a frame to the next batch. One that is not `fresh` goes only to taps that take edits. If it throws, no
    /// picture is under way for this frame.
    void add(const Frame& source, const std::shared_ptr<const Look>& look, bool fresh, Seat& seat);

    /// Starts the batch. If it throws, no picture is under way for any of its frames.
    void launch();

    Picture collect();

private:
    struct UnderWay {
        Picture picture;
        WallTime started;
        const Tap* tap = nullptr;  ///< The one that shares the chain's own pass.
    };

    Filtered run_aside(const Frame& frame, const Chain& chain, const Extras& extras);
    const Tap* serve_other_taps(const Frame& frame, const Look& look, bool fresh, SideInputs* side_inputs);

    Backend& backend_;
    SideInputs* side_inputs_;
    Pipeline main_;
    Pipeline aside_;
    std::deque<UnderWay> under_way_;
    std::size_t added_ = 0;  ///< The newest of `under_way_`, which are not launched yet.
    bool batch_is_timed_ = false;
    std::shared_ptr<const Look> timed_look_;
    WallTime timed_at_;
    std::vector<double> filter_microseconds_;
};

}  // namespace filterdeck
