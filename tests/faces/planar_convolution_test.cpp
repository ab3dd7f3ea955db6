#include "app/media/faces/planar_convolution.hpp"

#include <gtest/gtest.h>

#include <opencv2/dnn/all_layers.hpp>

namespace filterdeck::test {
namespace {

cv::Mat random_blob(const std::vector<int>& shape) {
    cv::Mat blob(shape, CV_32F);
    cv::randu(blob, -1, 1);
    return blob;
}

cv::Mat convolved(cv::dnn::LayerParams params, const cv::Mat& input, bool by_opencv) {
    cv::dnn::Net net;
    net.addLayerToPrev("only", "Convolution", params);
    net.setInput(input);
    EXPECT_EQ(net.getLayer("only").dynamicCast<cv::dnn::ConvolutionLayer>() != nullptr, by_opencv);
    return net.forward().clone();
}

TEST(PlanarConvolutions, GiveWhatOpenCvsOwnDo) {
    use_planar_convolutions();
    for (const int side : {1, 3}) {
        cv::dnn::LayerParams ours;
        ours.blobs = {random_blob({8, 5, side, side}), random_blob({8})};
        ours.set("num_output", 8);
        ours.set("kernel_size", side);
        ours.set("stride", side == 1 ? 1 : 2);
        ours.set("pad", side / 2);
        // Ours are only for layers that spell every setting out, as those from ONNX do.
        const cv::dnn::LayerParams theirs = ours;
        ours.set("dilation", 1);
        for (const cv::Size size : {cv::Size(2, 2), cv::Size(32, 32), cv::Size(301, 7)}) {
            const cv::Mat input = random_blob({1, 5, size.height, size.width});
            EXPECT_LT(cv::norm(convolved(ours, input, false), convolved(theirs, input, true), cv::NORM_INF), 1e-4)
                << side << " on " << size;
        }
    }
}

}  // namespace
}  // namespace filterdeck::test
