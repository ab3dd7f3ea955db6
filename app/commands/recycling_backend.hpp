#pragma once

#include <mutex>
#include <vector>

#include "core/buffer_pool.hpp"

namespace filterdeck {

/// Another back end, for a run of exports, each of which inherits the buffers and queues of the one before. Pinning
/// memory takes longer than filtering a small picture, and freeing GPU memory stalls every other export.
/// It must outlive its queues.
class RecyclingBackend final : public Backend {
public:
    explicit RecyclingBackend(Backend& inner)
        : inner_(inner), host_(inner, Memory::host), device_(inner, Memory::device) {}

    /// Call between exports. Until then no buffer is used again, since a queue may still have work on one that was
    /// let go.
    void recycle();

    std::string_view name() const override { return inner_.name(); }
    std::string description() const override { return inner_.description(); }
    bool is_gpu() const override { return inner_.is_gpu(); }
    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override;
    std::unique_ptr<Queue> create_queue() override;
    std::unique_ptr<SharedTexture> share_texture(unsigned gl_texture) override {
        return inner_.share_texture(gl_texture);
    }

private:
    class LentQueue;

    Backend& inner_;
    BufferPool host_;
    BufferPool device_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<std::uint8_t>> lent_;
    std::vector<std::unique_ptr<Queue>> idle_queues_;
};

}  // namespace filterdeck
