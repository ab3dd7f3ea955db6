#include "app/media/nvdec.hpp"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <fmt/core.h>

extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
}

#include "core/error.hpp"

namespace filterdeck {
namespace {

/// What a device context holds of ours.
struct Lease {
    int device = 0;
    cudaStream_t stream = nullptr;
};

void check_cuda(cudaError_t result, std::string_view call) {
    if (result != cudaSuccess) throw Error(fmt::format("NVDEC: {}: {}", call, cudaGetErrorString(result)));
}

/// The runtime finds the driver's function, so that the program starts where there is no driver to link.
CUcontext current_context() {
    void* entry = nullptr;
#if CUDART_VERSION >= 12050
    const cudaError_t found = cudaGetDriverEntryPointByVersion("cuCtxGetCurrent", &entry, 12000, cudaEnableDefault);
#else
    const cudaError_t found = cudaGetDriverEntryPoint("cuCtxGetCurrent", &entry, cudaEnableDefault);
#endif
    check_cuda(found, "cudaGetDriverEntryPoint");
    CUcontext context = nullptr;
    if (!entry || reinterpret_cast<decltype(&cuCtxGetCurrent)>(entry)(&context) != CUDA_SUCCESS || !context) {
        throw Error("NVDEC: the GPU has no context");
    }
    return context;
}

void end_lease(AVHWDeviceContext* context) {
    const std::unique_ptr<Lease> lease(static_cast<Lease*>(context->user_opaque));
    if (lease->stream && cudaSetDevice(lease->device) == cudaSuccess) cudaStreamDestroy(lease->stream);
}

}  // namespace

BufferPtr open_nvdec_device(int device) {
    BufferPtr reference(av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA));
    if (!reference) throw Error("this FFmpeg was built without NVDEC");
    auto& context = *reinterpret_cast<AVHWDeviceContext*>(reference->data);
    auto* lease = new Lease{device};
    context.user_opaque = lease;
    context.free = end_lease;

    check_cuda(cudaSetDevice(device), "cudaSetDevice");
    check_cuda(cudaStreamCreateWithFlags(&lease->stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    // FFmpeg's own way to the primary context fails once the runtime has started it with other flags.
    auto& cuda = *static_cast<AVCUDADeviceContext*>(context.hwctx);
    cuda.cuda_ctx = current_context();
    cuda.stream = lease->stream;
    const Complaint complaint;
    complaint.check(av_hwdevice_ctx_init(reference.get()), "NVDEC");
    return reference;
}

void wait_for_nvdec(const AVFrame& frame) {
    const auto& frames = *reinterpret_cast<const AVHWFramesContext*>(frame.hw_frames_ctx->data);
    const auto& lease = *static_cast<const Lease*>(frames.device_ctx->user_opaque);
    check_cuda(cudaSetDevice(lease.device), "cudaSetDevice");
    check_cuda(cudaStreamSynchronize(lease.stream), "cudaStreamSynchronize");
}

}  // namespace filterdeck
