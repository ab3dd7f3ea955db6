#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame.hpp"
#include "core/ops.hpp"

namespace filterdeck {

/// Runs work in the order given, with scratch memory of its own; on the GPU, a stream. One thread uses it at a time.
/// Calls may return before the work is done: pixels must outlive the next finish(), but ops and jobs need not.
class Queue {
public:
    virtual ~Queue() = default;

    /// Applies `op` to each job. Jobs that share their layouts go through one launch.
    virtual void run(const Op& op, std::span<const Job> jobs) = 0;

    /// Copies `extent.height` rows of `extent.width` bytes between any two memories.
    virtual void copy(Plane from, Plane to, Size extent) = 0;

    /// Converts a frame in device memory to a target of its stored size (rgba if its format has alpha, else rgbx),
    /// then runs `program` on the rounded result. Subsampled chroma is repeated, and HDR is tone-mapped.
    virtual void unpack(const Frame& frame, const PixelProgram& program, ImageView target) = 0;

    /// Converts rgbx or rgba pixels to an SDR frame in device memory; over black if its format has no alpha.
    /// Subsampled chroma is the mean of its pixels. Where the frame is larger, the last row or column repeats.
    virtual void pack(ImageView source, const Frame& frame) = 0;

    /// Notes the moment at which the work given so far ends.
    virtual void mark_time() = 0;

    /// Waits for all work, and gives the microseconds from each mark to the next since the last call.
    virtual std::vector<double> finish() = 0;
};

/// An RGBA8 GL texture that a back end writes directly. It lives and dies on the GL thread.
class SharedTexture {
public:
    virtual ~SharedTexture() = default;

    /// Starts to copy device pixels of the texture's size, which it holds meanwhile. GL's later work waits for that.
    virtual void write(const Image& picture) = 0;

    /// Takes the texture from GL ahead of a write, which is then quicker.
    virtual void expect_write() = 0;

    /// Waits for the last write, and gives GL the texture back if it was taken.
    virtual void settle() = 0;
};

/// A processor that runs ops. Any thread may call it.
class Backend {
public:
    virtual ~Backend() = default;

    /// "cuda" or "cpu".
    virtual std::string_view name() const = 0;

    /// The processor, for people.
    virtual std::string description() const = 0;

    /// False if work is done by the time a call returns, and device memory is host memory.
    virtual bool is_gpu() const = 0;

    /// Slow: take what each frame needs from a BufferPool.
    virtual std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) = 0;

    virtual std::unique_ptr<Queue> create_queue() = 0;

    /// Shares a GL_TEXTURE_2D of the current context, or throws an Error that says why it cannot.
    virtual std::unique_ptr<SharedTexture> share_texture(unsigned gl_texture) = 0;
};

}  // namespace filterdeck
