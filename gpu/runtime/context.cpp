#include "gpu/runtime/context.hpp"

namespace filterdeck::gpu {

Context::Context(cudaStream_t stream, const cudaDeviceProp& device)
    : stream_(stream),
      multiprocessors_(device.multiProcessorCount),
      shared_bytes_per_block_(static_cast<int>(device.sharedMemPerBlockOptin)),
      tables_(stream),
      textures_(stream, device) {}

void Context::begin_op() {
    tables_.make_room();
    textures_.make_room();
}

void* Context::scratch(std::size_t bytes) {
    if (bytes > scratch_bytes_) {
        scratch_bytes_ = 0;
        scratch_.reset();
        scratch_ = make_stream_memory(bytes, stream_);
        scratch_bytes_ = bytes;
    }
    return scratch_.get();
}

Context::KernelInfo& Context::prepare(const void* kernel) {
    if (const auto found = kernels_.find(kernel); found != kernels_.end()) return found->second;
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel), "load a kernel");
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               shared_bytes_per_block_ - static_cast<int>(attributes.sharedSizeBytes)),
          "give a kernel its shared memory");
    KernelInfo& info = kernels_[kernel];
    // Only code compiled for Hopper or later waits for the kernel before it by itself.
    info.starts_early = attributes.ptxVersion >= 90;
    return info;
}

int Context::count_resident(const void* kernel, int threads, int shared_bytes) {
    int& blocks = prepare(kernel).blocks_per_multiprocessor[{threads, shared_bytes}];
    if (blocks == 0) {
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes), "size a launch");
    }
    return blocks * multiprocessors_;
}

void Context::start(const void* kernel, LaunchShape shape, void** arguments) {
    cudaLaunchAttribute early_start{};
    early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early_start.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{shape.grid, shape.block,  static_cast<std::size_t>(shape.shared_bytes),
                                    stream_,    &early_start, prepare(kernel).starts_early ? 1U : 0U};
    check(cudaLaunchKernelExC(&config, kernel, arguments), "launch a kernel");
}

}  // namespace filterdeck::gpu
