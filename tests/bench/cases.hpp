#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ops.hpp"

namespace filterdeck::bench {

/// Met by being `times_peer` as fast as the best peer, or by taking at most `floors` times the floor. 0 is no way.
struct Goal {
    double times_peer = 2;
    double floors = 1.2;
};

struct Case {
    std::string filter{};
    std::string parameter{};
    Op op{};
    Goal goal_at_4k{};      ///< For whole opaque frames; the others have the default one.
    double scale = 1;       ///< Of the target's sides.
    double share_read = 1;  ///< Of the source's bytes, for the floor.
    bool in_regions = false;
    bool on_request = false;       ///< Fills the gaps between its neighbours, to look for a cliff.
    std::optional<Op> imitated{};  ///< For custom code: the op that gives its reference and its peer.
};

std::vector<Case> all_cases();

Convolve random_convolution(int width, int height);

}  // namespace filterdeck::bench
