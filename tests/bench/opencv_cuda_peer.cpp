#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudafilters.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudawarping.hpp>

#include "core/error.hpp"
#include "gpu/cuda_queue.hpp"
#include "tests/bench/opencv_modes.hpp"
#include "tests/bench/peer.hpp"

namespace filterdeck::bench {
namespace {

using cv::cuda::GpuMat;
using cv::cuda::Stream;

struct Operands {
    GpuMat in, second, out;
    Stream& stream;
};

/// Empty where OpenCV has no such op. Making or calling one throws for a type or size that it refuses.
using Call = std::function<void(Operands)>;
constexpr int replicate = cv::BORDER_REPLICATE;

GpuMat wrap(const ImageView& view) {
    if (!view.data) return GpuMat();
    return {view.height, view.width, CV_8UC(bytes_per_pixel(view.layout)), view.data,
            static_cast<std::size_t>(view.pitch)};
}

Call applying(const cv::Ptr<cv::cuda::Filter>& filter) {
    return [filter](Operands with) { filter->apply(with.in, with.out, with.stream); };
}

Call call_for(const WindowMean& op, int type) {
    // Its cost grows with the window's area, to seconds a frame.
    if (constexpr int widest = 127; op.window.width > widest) return {};
    return applying(cv::cuda::createBoxFilter(type, type, {op.window.width, op.window.height}, {-1, -1}, replicate));
}

Call call_for(const Convolve& op, int type) {
    const cv::Mat kernel = cv::Mat(op.kernel.weights, true).reshape(1, op.kernel.height);
    return applying(cv::cuda::createLinearFilter(type, type, kernel, {-1, -1}, replicate));
}

/// For an unsharp mask it leaves out the last sum.
Call call_for(const Separable& op, int type) {
    return applying(
        cv::cuda::createSeparableLinearFilter(type, type, cv::Mat(op.row), cv::Mat(op.column), {-1, -1}, replicate));
}

/// One of the two Sobel passes, without the magnitude.
Call call_for(const Gradient& /*op*/, int type) {
    return applying(cv::cuda::createSobelFilter(type, type, 1, 0, 3, 1, replicate));
}

Call call_for(const Median& op, int type) {
    return applying(cv::cuda::createMedianFilter(type, 2 * op.radius + 1));
}

Call call_for(const Extreme& op, int type) {
    const int side = 2 * op.radius + 1;
    return applying(cv::cuda::createBoxMaxFilter(type, {side, side}, {-1, -1}, replicate));
}

Call call_for(const Bilateral& op, int /*type*/) {
    return [op](Operands with) {
        cv::cuda::bilateralFilter(with.in, with.out, 2 * op.radius + 1, op.sigma_color, op.sigma_space, replicate,
                                  with.stream);
    };
}

Call call_for(const Resize& op, int /*type*/) {
    return [mode = opencv_interpolation(op.method)](Operands with) {
        cv::cuda::resize(with.in, with.out, with.out.size(), 0, 0, mode, with.stream);
    };
}

Call call_for(const Warp& op, int /*type*/) {
    return [matrix = cv::Mat(cv::Matx23d(op.to_source.data()))](Operands with) {
        cv::cuda::warpAffine(with.in, with.out, matrix, with.out.size(), cv::INTER_LINEAR + cv::WARP_INVERSE_MAP,
                             cv::BORDER_CONSTANT, {}, with.stream);
    };
}

/// For a quarter turn, only the transposition.
Call call_for(const Orient& op, int /*type*/) {
    if (op.transpose) return [](Operands with) { cv::cuda::transpose(with.in, with.out, with.stream); };
    return [](Operands with) { cv::cuda::flip(with.in, with.out, 1, with.stream); };
}

Call call_for(const Composite& /*op*/, int /*type*/) {
    return
        [](Operands with) { cv::cuda::alphaComp(with.in, with.second, with.out, cv::cuda::ALPHA_OVER, with.stream); };
}

template <class Other>
Call call_for(const Other& /*op*/, int /*type*/) {
    return {};
}

class OpenCvCudaPeer final : public Peer {
public:
    explicit OpenCvCudaPeer(Queue& queue)
        : stream_(cv::cuda::StreamAccessor::wrapStream(dynamic_cast<gpu::CudaQueue&>(queue).stream())) {}

    std::string_view name() const override { return "opencv-cuda"; }

    std::vector<Form> forms(const Op& op, Layout layout) override {
        std::vector<Form> found;
        add_form(found, op, layout);
        if (layout == Layout::rgbx) add_form(found, op, Layout::rgb);
        return found;
    }

private:
    void add_form(std::vector<Form>& found, const Op& op, Layout layout) {
        const int type = CV_8UC(bytes_per_pixel(layout));
        Call call;
        try {
            call = std::visit([type](const auto& chosen) { return call_for(chosen, type); }, op);
        } catch (const cv::Exception&) {
            return;
        }
        if (call) found.push_back({layout, [this, call](const Job& job) { run(call, job); }});
    }

    void run(const Call& call, const Job& job) {
        const Rect region{job.origin.x, job.origin.y, job.target.width, job.target.height};
        const ImageView source = job.origin == Point{} ? job.source : job.source.part(region);
        try {
            call({wrap(source), wrap(job.second), wrap(job.target), stream_});
        } catch (const cv::Exception& error) {
            throw Error(error.func + ": " + error.err);
        }
    }

    Stream stream_;
};

}  // namespace

std::unique_ptr<Peer> make_opencv_cuda_peer(Queue& queue) {
    return std::make_unique<OpenCvCudaPeer>(queue);
}

}  // namespace filterdeck::bench
