#pragma once

#include <optional>

#include "core/frame.hpp"

namespace filterdeck {

/// The time of frame `index` at a constant rate.
Time time_of_frame(long index, double frame_rate);

/// The frame that shows at `time`, at a constant rate.
long frame_at_time(Time time, double frame_rate);

/// Gives each frame a time later than the one before, whatever its timestamp says.
class FrameClock {
public:
    explicit FrameClock(double frame_rate) : frame_rate_(frame_rate) {}

    Time next(std::optional<Time> stamp);

    /// Forgets the frames so far, for a seek.
    void reset() { *this = FrameClock(frame_rate_, has_mended_); }

    /// Whether any frame's time has depended on the frames before it.
    bool has_mended() const { return has_mended_; }

private:
    FrameClock(double frame_rate, bool has_mended) : frame_rate_(frame_rate), has_mended_(has_mended) {}

    double frame_rate_;
    bool has_mended_ = false;
    std::optional<Time> last_;
    Time shift_{};        ///< Added to the timestamps since they started again.
    Time anchor_{};       ///< The time of the last frame that had a timestamp.
    long unstamped_ = 0;  ///< Frames since then.
};

}  // namespace filterdeck
