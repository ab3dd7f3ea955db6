#pragma once

#include <gmock/gmock.h>

#include <filterdeck/opencv.hpp>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "tests/library/gpu.hpp"

namespace filterdeck::test {

using cv::Mat;
using cv::cuda::GpuMat;

/// Uses the public headers alone, and only what every OpenCV can do with a GpuMat.
class Library : public testing::Test {
protected:
    void SetUp() override {
        if (!gpu_) GTEST_SKIP() << "there is no GPU";
        stream_.emplace(gpu_->make_stream());
    }

    Gpu& gpu() { return *gpu_; }
    Stream& stream() { return *stream_; }

    static Mat noise(int channels, cv::Size size = {70, 45}) {
        Mat image(size, CV_8UC(channels));
        cv::randu(image, 0, 256);
        return image;
    }

    /// Pitched as by OpenCV, unless `tight`.
    GpuMat blank(cv::Size size, int type, bool tight = false) {
        const std::size_t pitch = cv::alignSize(size.width * CV_ELEM_SIZE(type), tight ? 1 : 512);
        return {size, type, gpu_->allocate(pitch * size.height), pitch};
    }

    GpuMat upload(const Mat& image, bool tight = false) {
        GpuMat copy = blank(image.size(), image.type(), tight);
        gpu_->copy(image, Mat(copy.size(), copy.type(), copy.data, copy.step));
        return copy;
    }

    Mat download(const GpuMat& image) {
        Mat copy(image.size(), image.type());
        gpu_->copy(Mat(image.size(), image.type(), image.data, image.step), copy);
        return copy;
    }

    /// From one whole image on the GPU to another, which has the result's own channels unless they are given.
    Mat filtered(const Filters& filters, const Mat& image, int channels = 0) {
        const View result = filters.result_for(view(image));
        const GpuMat target = blank({result.width, result.height}, CV_8UC(channels > 0 ? channels : result.channels()));
        apply(filters, upload(image), target, stream());
        return download(target);
    }

    /// The launches, copies and allocations of a call that has been made before.
    int steady_work(const std::function<void()>& call) {
        call();
        call();
        return gpu_->count_work(stream().handle(), call);
    }

private:
    std::unique_ptr<Gpu> gpu_ = find_gpu();
    std::optional<Stream> stream_;
};

inline Mat converted(const Mat& image, int code) {
    Mat result;
    cv::cvtColor(image, result, code);
    return result;
}

/// The greatest difference of any byte or sum.
inline double difference(const Mat& a, const Mat& b) {
    return a.size() == b.size() && a.type() == b.type() ? cv::norm(a, b, cv::NORM_INF) : HUGE_VAL;
}

inline auto refuses(const std::string& cause) {
    return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(cause));
}

}  // namespace filterdeck::test
