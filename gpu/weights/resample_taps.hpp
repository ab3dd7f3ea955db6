#pragma once

#include <vector>

#include "core/ops.hpp"

namespace filterdeck::gpu {

/// Which source pixels of one axis each target pixel sums, for any method but `nearest`.
struct TapPlacement {
    int count = 0;
    int step = 0;
    int offset = 0;
    int divisor = 1;
    int lead = 0;

    TapPlacement() = default;
    TapPlacement(Interpolation method, int source_length, int target_length);

    /// It may lie outside the source.
    FILTERDECK_HOST_DEVICE int first(int target) const {
        return static_cast<int>(static_cast<unsigned>(target * step + offset) / divisor) - lead;
    }
};

/// For each target pixel of one axis, the weights of `count` source pixels in a row, which may start outside.
struct ResampleTaps {
    int count = 0;
    std::vector<int> first;
    std::vector<float> weights;
};

/// For any method but `nearest`.
ResampleTaps resample_taps(Interpolation method, int source_length, int target_length);

/// Keys' cubic with a = -0.75, as in OpenCV, at a distance of up to 2.
FILTERDECK_HOST_DEVICE float cubic_weight(float distance) {
    constexpr float a = -0.75F;
    return distance <= 1 ? ((a + 2) * distance - (a + 3)) * distance * distance + 1
                         : ((a * distance - 5 * a) * distance + 8 * a) * distance - 4 * a;
}

}  // namespace filterdeck::gpu
