#include "gpu/cuda_backend.hpp"

#include <fmt/core.h>

#include "core/host_memory.hpp"
#include "gpu/cuda_queue.hpp"
#include "gpu/gl_interop.hpp"
#include "gpu/runtime/devices.hpp"

namespace filterdeck {
namespace {

using gpu::check;

class CudaBackend final : public Backend {
public:
    explicit CudaBackend(int device) : device_(device), properties_(gpu::usable_device(device)) {
        gpu::use_device(device_);
    }

    std::string_view name() const override { return "cuda"; }
    std::string description() const override { return gpu::describe_device(properties_); }
    bool is_gpu() const override { return true; }

    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        if (memory == Memory::host) return pinned(allocate_pages(bytes), bytes, device_);
        gpu::use_device(device_);
        void* buffer = nullptr;
        check(cudaMalloc(&buffer, bytes), "allocate GPU memory");
        return {static_cast<std::uint8_t*>(buffer), cudaFree};
    }

    std::unique_ptr<Queue> create_queue() override {
        gpu::use_device(device_);
        return std::make_unique<gpu::CudaQueue>(device_, properties_);
    }

    std::unique_ptr<SharedTexture> share_texture(unsigned gl_texture) override {
        return gpu::register_gl_texture(device_, gl_texture);
    }

private:
    int device_;
    cudaDeviceProp properties_;
};

}  // namespace

std::vector<std::string> list_cuda_devices() {
    std::vector<std::string> devices(gpu::count_devices());
    for (int device = 0; std::string & description : devices)
        description = gpu::describe_device(gpu::properties_of(device++));
    return devices;
}

std::shared_ptr<std::uint8_t> pinned(const std::shared_ptr<std::uint8_t>& pages, std::size_t bytes, int device) {
    gpu::use_device(device);
    check(cudaHostRegister(pages.get(), bytes, cudaHostRegisterDefault), "pin memory");
    return {pages.get(), [pages](std::uint8_t* memory) { cudaHostUnregister(memory); }};
}

std::unique_ptr<Backend> make_cuda_backend(int device) {
    const int count = gpu::count_devices();
    if (device < 0 || device >= count) {
        throw Error(fmt::format("there is no GPU {}: this machine has {}, numbered from 0", device, count));
    }
    return std::make_unique<CudaBackend>(device);
}

}  // namespace filterdeck
