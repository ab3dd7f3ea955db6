// A kernel of your own with its GpuMat wrapper, between two of filterdeck's filters on one stream.
#include <filterdeck/opencv.hpp>
#include <iostream>
#include <opencv2/imgcodecs.hpp>

namespace {

void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// Views go by value. at() minds the pitch and the channels, and never leaves the image.
__global__ void ripple_kernel(filterdeck::View source, filterdeck::View target, float pixels) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= target.width || y >= target.height) return;
    const std::uint8_t* from = source.at(x + __float2int_rn(pixels * sinf(y / 8.0F)), y);
    for (int channel = 0; channel < target.channels(); ++channel) target.at(x, y)[channel] = from[channel];
}

void ripple(const cv::cuda::GpuMat& source, cv::cuda::GpuMat& target, float pixels, filterdeck::Stream& stream) {
    CV_Assert(source.type() == target.type() && source.datastart != target.datastart);
    const filterdeck::View from = filterdeck::view(source);
    const filterdeck::View to = filterdeck::view(target);
    stream.check(from);
    stream.check(to);
    const dim3 block(32, 8);
    const dim3 grid(cv::divUp(to.width, block.x), cv::divUp(to.height, block.y));
    ripple_kernel<<<grid, block, 0, stream.handle()>>>(from, to, pixels);
    check(cudaGetLastError());
}

/// With a CUDA build of OpenCV, GpuMat(size, type) does this.
struct GpuImage {
    std::shared_ptr<void> memory;
    cv::cuda::GpuMat mat;

    explicit GpuImage(const cv::Mat& like) {
        void* pixels = nullptr;
        std::size_t pitch = 0;
        check(cudaMallocPitch(&pixels, &pitch, like.cols * like.elemSize(), like.rows));
        memory.reset(pixels, cudaFree);
        mat = cv::cuda::GpuMat(like.size(), like.type(), pixels, pitch);
    }
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("give a picture to read, and one to write");
    cv::Mat picture = cv::imread(argv[1]);
    filterdeck::Stream stream;
    GpuImage blurred(picture);
    GpuImage rippled(picture);

    filterdeck::apply(filterdeck::Filters("gaussian-blur:sigma=2"), picture, blurred.mat, stream);
    ripple(blurred.mat, rippled.mat, 6, stream);
    filterdeck::apply(filterdeck::Filters("color:hue=30"), rippled.mat, picture, stream);
    if (!cv::imwrite(argv[2], picture)) throw std::runtime_error("cannot write the result");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
