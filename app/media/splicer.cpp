#include "app/media/splicer.hpp"

namespace filterdeck {

using namespace std::chrono_literals;

Time Splicer::shift(int stream, Time time, Time duration) {
    Track& track = tracks_.try_emplace(stream, Track{time, Time{}}).first->second;
    const auto follows = [&](Time by) {
        return time + by > track.expected - 250ms && time + by < track.expected + 10s;
    };
    if (!follows(track.shift)) {
        // The streams jump together: taking the shift that another has found keeps them in step.
        if (!latest_shift_ || !follows(*latest_shift_)) latest_shift_ = track.expected - time;
        track.shift = *latest_shift_;
    }
    track.expected = time + track.shift + duration;
    return track.shift;
}

}  // namespace filterdeck
