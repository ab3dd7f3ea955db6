#pragma once

#include <unordered_map>

#include "gpu/runtime/handles.hpp"
#include "gpu/runtime/table_cache.hpp"
#include "gpu/runtime/texture_cache.hpp"

namespace filterdeck::gpu {

struct LaunchShape {
    dim3 grid;
    dim3 block;
    int shared_bytes = 0;
};

/// What launching kernels on one stream needs. Nothing in it is shared with another stream.
class Context {
public:
    Context(cudaStream_t stream, const cudaDeviceProp& device);

    /// Call before each op. Tables, textures and scratch from earlier ops are no longer valid.
    void begin_op();

    cudaStream_t stream() const { return stream_; }
    int multiprocessors() const { return multiprocessors_; }
    int shared_bytes_per_block() const { return shared_bytes_per_block_; }
    TableCache& tables() { return tables_; }
    TextureCache& textures() { return textures_; }

    /// Device memory until the next call. It allocates only to grow.
    void* scratch(std::size_t bytes);

    /// How many blocks of a kernel the whole GPU holds at once.
    template <class... Parameters>
    int resident_blocks(void (*kernel)(Parameters...), int threads, int shared_bytes) {
        return count_resident(reinterpret_cast<const void*>(kernel), threads, shared_bytes);
    }

    /// The kernel must call await_earlier_kernels() before it touches global memory.
    template <class... Parameters>
    void launch(void (*kernel)(Parameters...), LaunchShape shape, const std::type_identity_t<Parameters>&... values) {
        const void* arguments[] = {&values...};
        start(reinterpret_cast<const void*>(kernel), shape, const_cast<void**>(arguments));
    }

private:
    struct KernelInfo {
        bool starts_early = false;
        std::map<std::pair<int, int>, int> blocks_per_multiprocessor;
    };
    KernelInfo& prepare(const void* kernel);
    int count_resident(const void* kernel, int threads, int shared_bytes);
    void start(const void* kernel, LaunchShape shape, void** arguments);

    cudaStream_t stream_;
    int multiprocessors_;
    int shared_bytes_per_block_;
    TableCache tables_;
    TextureCache textures_;
    StreamMemory scratch_;
    std::size_t scratch_bytes_ = 0;
    std::unordered_map<const void*, KernelInfo> kernels_;
};

}  // namespace filterdeck::gpu
