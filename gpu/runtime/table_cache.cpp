#include "gpu/runtime/table_cache.hpp"

#include "core/geometry.hpp"

namespace filterdeck::gpu {
namespace {

constexpr std::size_t least_capacity = std::size_t{8} << 20;
constexpr std::size_t alignment = 256;

}  // namespace

void TableCache::make_room() {
    if (arenas_.size() <= 1 && used_ <= capacity_ / 2) return;
    tables_.clear();
    arenas_.erase(arenas_.begin(), arenas_.end() - 1);
    used_ = 0;
}

const void* TableCache::upload_bytes(std::span<const std::byte> bytes) {
    // A table that filled much of the arena would push out the others on every frame.
    if (used_ + bytes.size() > capacity_ || 4 * bytes.size() > capacity_) {
        const std::size_t capacity = std::max({least_capacity, 2 * capacity_, 4 * bytes.size()});
        arenas_.push_back(make_stream_memory(capacity, stream_));
        capacity_ = capacity;
        used_ = 0;
    }
    void* table = arenas_.back().get() + used_;
    used_ += round_up(bytes.size(), alignment);
    // CUDA has read pageable memory by the time this returns.
    check(cudaMemcpyAsync(table, bytes.data(), bytes.size(), cudaMemcpyHostToDevice, stream_), "upload a table");
    return table;
}

}  // namespace filterdeck::gpu
