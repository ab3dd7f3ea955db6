#pragma once

#include <map>
#include <optional>

#include "core/frame.hpp"

namespace filterdeck {

/// Joins up a broadcast stream whose clock jumps, as it does where two recordings were put end to end.
class Splicer {
public:
    /// What to add to the times of a packet of `stream` that is decoded at `time`.
    Time shift(int stream, Time time, Time duration);

    bool has_jumped() const { return latest_shift_.has_value(); }

private:
    struct Track {
        Time expected{};
        Time shift{};
    };
    std::map<int, Track> tracks_;
    std::optional<Time> latest_shift_;
};

}  // namespace filterdeck
