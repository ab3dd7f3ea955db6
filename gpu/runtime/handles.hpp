#pragma once

#include <cstdint>
#include <memory>

#include "gpu/runtime/check.hpp"

// Destructors drop CUDA's result: they fail only after an error that an earlier call has reported.
namespace filterdeck::gpu {

struct StreamDeleter {
    void operator()(cudaStream_t stream) const {
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
};
using Stream = std::unique_ptr<CUstream_st, StreamDeleter>;

/// A stream that never waits for the default one. Its owner waits for its work before letting it go.
/// Work on a stream of negative `priority` goes ahead of other streams' waiting blocks.
inline Stream make_stream(int priority = 0) {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority), "create a stream");
    return Stream(stream);
}

struct EventDeleter {
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
};
using Event = std::unique_ptr<CUevent_st, EventDeleter>;

inline Event make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "create an event");
    return Event(event);
}

struct StreamMemoryDeleter {
    cudaStream_t stream = nullptr;
    void operator()(std::uint8_t* memory) const { cudaFreeAsync(memory, stream); }
};

/// Device memory that comes and goes in a stream's order, so that replacing it stalls nothing.
using StreamMemory = std::unique_ptr<std::uint8_t, StreamMemoryDeleter>;

inline StreamMemory make_stream_memory(std::size_t bytes, cudaStream_t stream) {
    void* memory = nullptr;
    check(cudaMallocAsync(&memory, bytes, stream), "allocate GPU memory");
    return {static_cast<std::uint8_t*>(memory), {stream}};
}

/// CUDA keeps the current device for each thread, and any thread may call a back end.
inline void use_device(int device) {
    check(cudaSetDevice(device), "select the GPU");
}

}  // namespace filterdeck::gpu
