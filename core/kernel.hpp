#pragma once

#include <cstddef>
#include <vector>

namespace filterdeck {

/// Convolution weights, row by row. Applied as written, anchored at (width / 2, height / 2).
struct Kernel {
    int width = 1;
    int height = 1;
    std::vector<float> weights = {1.0F};

    float& at(int x, int y) { return weights[static_cast<std::size_t>(y) * width + x]; }
    float at(int x, int y) const { return weights[static_cast<std::size_t>(y) * width + x]; }
    bool operator==(const Kernel&) const = default;
};

}  // namespace filterdeck
