#include "gpu/borrowed_stream.hpp"

#include <fmt/core.h>

#include "gpu/cuda_queue.hpp"
#include "gpu/runtime/devices.hpp"

namespace filterdeck {
namespace {

int current_device() {
    int device = 0;
    gpu::check(cudaGetDevice(&device), "find the current GPU");
    return device;
}

class BorrowedCudaStream final : public BorrowedStream, Backend {
public:
    BorrowedCudaStream(int device, cudaStream_t stream)
        : device_(device), queue_(device, gpu::usable_device(device), stream) {}
    ~BorrowedCudaStream() override { cudaStreamSynchronize(queue_.stream()); }

    Backend& backend() override { return *this; }

    Queue& queue() override {
        if (const int current = current_device(); current != device_)
            throw Error(fmt::format("the stream is on GPU {}, but the current one is GPU {}", device_, current));
        return queue_;
    }

    const char* why_unreachable(const void* address) override {
        cudaPointerAttributes memory{};
        gpu::check(cudaPointerGetAttributes(&memory, address), "look up an image's address");
        if (memory.type == cudaMemoryTypeDevice) return memory.device == device_ ? nullptr : "is on another GPU";
        const bool mapped = memory.type != cudaMemoryTypeUnregistered && memory.devicePointer == address;
        return mapped ? nullptr : "is in host memory, not on the GPU: upload it, or pass a cv::Mat or Where::host";
    }

    void sum_areas(ImageView source, Plane sums) override { queue_.sum_areas(source, sums); }

private:
    std::string_view name() const override { return "cuda"; }
    std::string description() const override { return fmt::format("a stream on GPU {}", device_); }
    bool is_gpu() const override { return true; }
    std::unique_ptr<Queue> create_queue() override { throw Error("a borrowed stream has one queue"); }
    std::unique_ptr<SharedTexture> share_texture(unsigned) override { throw Error("a borrowed stream has no window"); }

    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        if (memory == Memory::host) throw Error("a borrowed stream has no host memory");
        return gpu::make_stream_memory(bytes, queue_.stream());
    }

    int device_;
    gpu::CudaQueue queue_;
};

}  // namespace

std::unique_ptr<BorrowedStream> borrow_stream(cudaStream_t stream) {
    gpu::count_devices();  // It says best why there are none.
    return std::make_unique<BorrowedCudaStream>(current_device(), stream);
}

}  // namespace filterdeck
