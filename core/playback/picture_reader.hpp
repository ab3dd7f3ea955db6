#pragma once

#include <array>

#include "core/buffer_pool.hpp"

namespace filterdeck {

/// How many pixels have each value, for red, green and blue.
using Histogram = std::array<std::array<int, 256>, 3>;

/// Brings pictures, or parts of them, from device memory to where the CPU can look at them. One thread uses it.
class PictureReader {
public:
    explicit PictureReader(Backend& backend);

    /// The same pixels in host memory; with the CPU back end, the very same, which `view`'s owner must keep alive.
    Image read(ImageView view);

    /// Of an even sample of a large picture's pixels, and of all of a small one's.
    Histogram histogram(ImageView view);

private:
    BufferPool host_;
    std::unique_ptr<Queue> queue_;  ///< Null if device memory is host memory.
};

}  // namespace filterdeck
