#include <cuda_runtime_api.h>

#include <stdexcept>
#include <vector>

#include "tests/library/gpu.hpp"

namespace filterdeck::test {
namespace {

void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::logic_error(cudaGetErrorString(status));
}

class CudaGpu final : public Gpu {
public:
    CUstream_st* make_stream() override {
        cudaStream_t stream = nullptr;
        check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        owned_.emplace_back(stream, cudaStreamDestroy);
        return stream;
    }

    void* allocate(std::size_t bytes) override {
        void* memory = nullptr;
        check(cudaMalloc(&memory, bytes));
        return owned_.emplace_back(memory, cudaFree).get();
    }

    void copy(const cv::Mat& from, const cv::Mat& to) override {
        check(cudaDeviceSynchronize());
        check(cudaMemcpy2D(to.data, to.step, from.data, from.step, from.cols * from.elemSize(), from.rows,
                           cudaMemcpyDefault));
        check(cudaDeviceSynchronize());
    }

    /// A capture breaks at any wait and at cudaMalloc, and holds no work of another stream.
    int count_work(CUstream_st* stream, const std::function<void()>& work) override {
        check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        work();
        cudaGraph_t graph = nullptr;
        check(cudaStreamEndCapture(stream, &graph));
        owned_.emplace_back(graph, cudaGraphDestroy);
        std::size_t nodes = 0;
        check(cudaGraphGetNodes(graph, nullptr, &nodes));
        return static_cast<int>(nodes);
    }

private:
    std::vector<std::shared_ptr<void>> owned_;
};

}  // namespace

std::unique_ptr<Gpu> find_gpu() {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0 ? std::make_unique<CudaGpu>() : nullptr;
}

}  // namespace filterdeck::test
