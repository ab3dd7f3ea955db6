#pragma once

#include <memory>

#include "core/backend.hpp"

struct CUstream_st;

namespace filterdeck {

/// A stream that belongs to the library's caller, on the GPU that was current when it was borrowed.
class BorrowedStream {
public:
    virtual ~BorrowedStream() = default;

    /// Its device memory comes and goes in the stream's order, which stalls nothing.
    virtual Backend& backend() = 0;

    /// Throws an Error if another GPU is the current one.
    virtual Queue& queue() = 0;

    /// Why the stream's kernels cannot use this address, as the end of a sentence; null if they can.
    virtual const char* why_unreachable(const void* address) = 0;

    /// Writes a summed-area table that is one wider and taller than the source.
    virtual void sum_areas(ImageView source, Plane sums) = 0;
};

/// Throws an Error with the reason if CUDA cannot be used.
std::unique_ptr<BorrowedStream> borrow_stream(CUstream_st* stream);

}  // namespace filterdeck
