#include <opencv2/imgproc.hpp>

#include "tests/bench/opencv_modes.hpp"
#include "tests/bench/peer.hpp"

namespace filterdeck::bench {
namespace {

using Call = std::function<void(const cv::Mat& source, cv::Mat& target)>;
constexpr int replicate = cv::BORDER_REPLICATE;

cv::Mat wrap(const ImageView& view) {
    return {view.height, view.width, CV_8UC(bytes_per_pixel(view.layout)), view.data,
            static_cast<std::size_t>(view.pitch)};
}

Call call_for(const WindowMean& op) {
    return [op](const cv::Mat& in, cv::Mat& out) {
        cv::blur(in, out, {op.window.width, op.window.height}, {-1, -1}, replicate);
    };
}

Call call_for(const Convolve& op) {
    return [kernel = cv::Mat(op.kernel.weights, true).reshape(1, op.kernel.height)](const cv::Mat& in, cv::Mat& out) {
        cv::filter2D(in, out, -1, kernel, {-1, -1}, 0, replicate);
    };
}

Call call_for(const Separable& op) {
    return [op](const cv::Mat& in, cv::Mat& out) {
        cv::sepFilter2D(in, out, -1, op.row, op.column, {-1, -1}, 0, replicate);
    };
}

Call call_for(const Median& op) {
    return [op](const cv::Mat& in, cv::Mat& out) { cv::medianBlur(in, out, 2 * op.radius + 1); };
}

Call call_for(const Extreme& op) {
    return [square = cv::Mat(cv::Mat::ones(2 * op.radius + 1, 2 * op.radius + 1, CV_8U))](const cv::Mat& in,
                                                                                          cv::Mat& out) {
        cv::dilate(in, out, square, {-1, -1}, 1, replicate);
    };
}

Call call_for(const Resize& op) {
    return [mode = opencv_interpolation(op.method)](const cv::Mat& in, cv::Mat& out) {
        cv::resize(in, out, out.size(), 0, 0, mode);
    };
}

Call call_for(const Warp& op) {
    return [matrix = cv::Matx23d(op.to_source.data())](const cv::Mat& in, cv::Mat& out) {
        cv::warpAffine(in, out, matrix, out.size(), cv::INTER_LINEAR + cv::WARP_INVERSE_MAP);
    };
}

Call call_for(const Orient& op) {
    if (op.transpose) return [](const cv::Mat& in, cv::Mat& out) { cv::rotate(in, out, cv::ROTATE_90_CLOCKWISE); };
    return [](const cv::Mat& in, cv::Mat& out) { cv::flip(in, out, 1); };
}

template <class Other>
Call call_for(const Other& /*op*/) {
    return {};
}

class OpenCvPeer final : public Peer {
public:
    std::string_view name() const override { return "opencv-cpu"; }

    std::vector<Form> forms(const Op& op, Layout layout) override {
        const Call call = std::visit([](const auto& chosen) { return call_for(chosen); }, op);
        if (!call) return {};
        return {{layout, [call](const Job& job) {
                     cv::Mat source = wrap(job.source);
                     cv::Mat target = wrap(job.target);
                     if (job.origin != Point{}) source = source({{job.origin.x, job.origin.y}, target.size()});
                     call(source, target);
                 }}};
    }
};

}  // namespace

std::unique_ptr<Peer> make_opencv_peer() {
    return std::make_unique<OpenCvPeer>();
}

}  // namespace filterdeck::bench
