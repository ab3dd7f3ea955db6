#pragma once

#include <deque>

#include "core/playback/look.hpp"

namespace filterdeck {

/// A Pipeline that makes whole Pictures: the chain goes through its two slots, and whatever else a Look asks for
/// through a slot beside them.
class LookRunner {
public:
    LookRunner(Backend& backend, SideInputs* side_inputs);

    bool full() const { return main_.full(); }
    bool empty() const { return main_.empty(); }

    /// A frame that is not `fresh` goes only to taps that take edits. If it throws, no picture is under way for this
    /// frame.
    void submit(const Frame& frame, const std::shared_ptr<const Look>& look, bool fresh);

    Picture collect();

private:
    struct UnderWay {
        Picture picture;
        WallTime started;
        const Tap* tap = nullptr;  ///< The one that shares the chain's own pass.
    };

    Filtered run_aside(const Frame& frame, const Chain& chain, const Extras& extras = {});
    const Tap* serve_other_taps(const Frame& frame, const Look& look, bool fresh);

    Pipeline main_;
    Pipeline aside_;
    std::deque<UnderWay> under_way_;
    std::shared_ptr<const Look> timed_look_;
    WallTime timed_at_;
    std::vector<double> filter_microseconds_;
};

}  // namespace filterdeck
