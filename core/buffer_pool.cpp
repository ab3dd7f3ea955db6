#include "core/buffer_pool.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace filterdeck {
namespace {

// Whole cache lines on the GPU, and what textures and FFmpeg's vector code ask for.
constexpr int pitch_alignment = 128;

}  // namespace

struct BufferPool::Shelf {
    std::mutex mutex;
    std::multimap<std::size_t, std::shared_ptr<std::uint8_t>> idle;
};

BufferPool::BufferPool(Backend& backend, Memory memory)
    : backend_(&backend), memory_(memory), shelf_(std::make_shared<Shelf>()) {}

std::shared_ptr<std::uint8_t> BufferPool::acquire(std::size_t bytes) {
    std::shared_ptr<std::uint8_t> buffer;
    {
        const std::lock_guard lock(shelf_->mutex);
        auto& idle = shelf_->idle;
        if (const auto fit = idle.lower_bound(bytes); fit != idle.end()) {
            bytes = fit->first;
            buffer = std::move(idle.extract(fit).mapped());
        } else if (!idle.empty()) {
            // The new buffer replaces one that is too small, so that growing sizes do not pile up.
            idle.erase(std::prev(idle.end()));
        }
    }
    if (!buffer) buffer = backend_->allocate(memory_, bytes);
    return {buffer.get(), [shelf = shelf_, buffer, bytes](std::uint8_t*) mutable {
                const std::lock_guard lock(shelf->mutex);
                shelf->idle.emplace(bytes, std::move(buffer));
            }};
}

Image BufferPool::image(Size size, Layout layout) {
    const int pitch = round_up(size.width * bytes_per_pixel(layout), pitch_alignment);
    auto buffer = acquire(static_cast<std::size_t>(pitch) * size.height);
    return {{buffer.get(), pitch, size.width, size.height, layout}, buffer};
}

Frame BufferPool::frame(PixelFormat format, Size size) {
    Frame frame{.format = format, .size = size, .memory = memory_};
    const int planes = describe(format).planes;
    std::array<std::size_t, 5> starts{};
    for (int plane = 0; plane < planes; ++plane) {
        const Size extent = plane_extent(format, plane, size);
        frame.planes[plane].pitch = round_up(extent.width, pitch_alignment);
        starts[plane + 1] = starts[plane] + static_cast<std::size_t>(frame.planes[plane].pitch) * extent.height;
    }
    const auto buffer = acquire(starts[planes]);
    for (int plane = 0; plane < planes; ++plane) frame.planes[plane].data = buffer.get() + starts[plane];
    frame.owner = buffer;
    return frame;
}

}  // namespace filterdeck
