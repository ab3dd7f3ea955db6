#pragma once

#include <any>
#include <span>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "gpu/runtime/handles.hpp"

namespace filterdeck::gpu {

/// Keeps the tables that kernels read (weights, LUTs) on the GPU from frame to frame, in one arena.
/// Uploads go through the stream, so they never disturb a launch made before.
class TableCache {
public:
    explicit TableCache(cudaStream_t stream) : stream_(stream) {}

    /// Call between ops: it may forget every table.
    void make_room();

    /// What `make` returned for this key, which should hold pointers from upload().
    template <class Make, class Table = std::invoke_result_t<Make>>
    Table find(const std::string& key, Make make) {
        auto found = tables_.find(key);
        if (found == tables_.end()) found = tables_.emplace(key, make()).first;
        return std::any_cast<const Table&>(found->second);
    }

    template <class Item>
    const Item* upload(const std::vector<Item>& items) {
        return static_cast<const Item*>(upload_bytes(std::as_bytes(std::span(items))));
    }

private:
    const void* upload_bytes(std::span<const std::byte> bytes);

    cudaStream_t stream_;
    std::vector<StreamMemory> arenas_;  // All but the last are outgrown, and wait for make_room().
    std::size_t capacity_ = 0;
    std::size_t used_ = 0;
    std::unordered_map<std::string, std::any> tables_;
};

/// A key from a table's kind and the bytes of the numbers that decide it.
template <class... Parts>
std::string table_key(std::string kind, const Parts&... parts) {
    const auto append = [&kind]<class Part>(const Part& part) {
        if constexpr (std::is_scalar_v<Part>) {
            kind.append(reinterpret_cast<const char*>(&part), sizeof part);
        } else {
            kind.append(reinterpret_cast<const char*>(part.data()), part.size() * sizeof part[0]);
        }
    };
    (append(parts), ...);
    return kind;
}

}  // namespace filterdeck::gpu
