#include "app/media/frame_clock.hpp"

#include <algorithm>
#include <cmath>

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

// The least step that every container can hold. It leaves the frames that follow at their own times.
constexpr Time nudge = 1ms;

// A timestamp this far back is a clock that started again, not a repeat.
constexpr Time restart = 500ms;

}  // namespace

Time time_of_frame(long index, double frame_rate) {
    return Time(std::llround(static_cast<double>(index) * 1e9 / frame_rate));
}

long frame_at_time(Time time, double frame_rate) {
    const long nearest = std::lround(static_cast<double>(time.count()) * frame_rate / 1e9);
    return std::max(time_of_frame(nearest, frame_rate) > time ? nearest - 1 : nearest, 0L);
}

Time FrameClock::next(std::optional<Time> stamp) {
    if (!last_) {
        last_ = anchor_ = std::max(stamp.value_or(Time{}), Time{});
    } else if (!stamp) {
        has_mended_ = true;
        last_ = anchor_ + time_of_frame(++unstamped_, frame_rate_);
    } else {
        if (*stamp + shift_ < *last_ - restart) shift_ = *last_ + time_of_frame(1, frame_rate_) - *stamp;
        const bool repeated = *stamp + shift_ <= *last_;
        has_mended_ = has_mended_ || repeated;
        last_ = anchor_ = repeated ? *last_ + nudge : *stamp + shift_;
        unstamped_ = 0;
    }
    return *last_;
}

}  // namespace filterdeck
