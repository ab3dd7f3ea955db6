#pragma once

#include <deque>
#include <vector>

#include "core/playback/transport.hpp"

namespace filterdeck {

/// Counts the frames that reach the screen, with their rate and delay, in constant memory.
class FrameMeter {
public:
    void note(WallTime arrival, WallTime shown);

    long frames() const { return frames_; }

    /// Frames a second, from the first frame to the last.
    double rate() const;

    /// The delay that `share` of all frames kept within, to 1%.
    double delay_milliseconds(double share) const;

    /// The rate and the mean delay over the last second of frames.
    double recent_rate() const;
    double recent_delay_milliseconds() const;

private:
    struct Sample {
        WallTime shown;
        double delay_milliseconds;
    };

    long frames_ = 0;
    WallTime first_;
    std::deque<Sample> recent_;
    std::vector<long> delay_counts_;  ///< In bins that each start 1% above the one before.
};

}  // namespace filterdeck
