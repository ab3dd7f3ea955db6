#pragma once

#include <memory>

#include "core/backend.hpp"

namespace filterdeck {

/// Hands out buffers that come back when their last owner lets go, so that a steady stream allocates nothing.
/// Thread-safe. Buffers may outlive the pool.
class BufferPool {
public:
    BufferPool(Backend& backend, Memory memory);

    std::shared_ptr<std::uint8_t> acquire(std::size_t bytes);
    Image image(Size size, Layout layout);

    /// A frame whose planes follow each other in one buffer.
    Frame frame(PixelFormat format, Size size);

private:
    struct Shelf;
    Backend* backend_;
    Memory memory_;
    std::shared_ptr<Shelf> shelf_;
};

}  // namespace filterdeck
