#include "gpu/custom/cuda_code_runtime.hpp"

#include "core/image.hpp"
#include "gpu/custom/program.hpp"

namespace filterdeck {
namespace {

class CudaCodeRuntime final : public CodeRuntime {
public:
    explicit CudaCodeRuntime(int device) : device_(device) {}

    void compile(const CustomCode& code) override {
        gpu::use_device(device_);
        gpu::Program::of(code, bytes_per_pixel(Layout::rgba));
    }

    std::optional<Crash> crash() override {
        // This may itself report the failure, which the next call then sees again.
        static_cast<void>(cudaSetDevice(device_));
        return gpu::Program::crash();
    }

private:
    int device_;
};

}  // namespace

std::unique_ptr<CodeRuntime> make_cuda_code_runtime(int device) {
    return std::make_unique<CudaCodeRuntime>(device);
}

}  // namespace filterdeck
