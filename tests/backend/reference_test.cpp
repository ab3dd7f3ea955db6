// The reference itself: that it means what OpenCV means, and that it catches what it should.
#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/cpu/mat.hpp"
#include "tests/support/host_image.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

class TheReference : public testing::Test {
protected:
    /// Holds filter(source, target) to the reference for `op`.
    template <class Filter>
    std::string fault_of(const Op& op, Size size, const Filter& filter) const {
        const HostImage result(size, source_.layout);
        filter(cpu::as_mat(source_.view()), cpu::as_mat(result.view()));
        return find_fault(op, {source_.view(), result.view()});
    }

    static constexpr Size whole{61, 47};

private:
    HostImage source_ = random_image(whole, Layout::rgb, 1);
};

TEST_F(TheReference, AgreesWithOpenCvsResize) {
    for (const auto& pair : {std::pair{Interpolation::linear, cv::INTER_LINEAR},
                             {Interpolation::cubic, cv::INTER_CUBIC},
                             {Interpolation::area, cv::INTER_AREA},
                             {Interpolation::lanczos, cv::INTER_LANCZOS4}}) {
        const auto resize = [&](const cv::Mat& in, const cv::Mat& out) {
            cv::resize(in, out, out.size(), 0, 0, pair.second);
        };
        for (const Size size : {Size{25, 20}, {140, 101}})
            EXPECT_EQ(fault_of(Resize{pair.first}, size, resize), "") << pair.second;
    }
}

TEST_F(TheReference, AgreesWithOpenCvsBilateralFilterAndWarp) {
    const auto smooth = [](const cv::Mat& in, const cv::Mat& out) {
        cv::bilateralFilter(in, out, 9, 90, 3, cv::BORDER_REPLICATE);
    };
    EXPECT_EQ(fault_of(Bilateral{4, 90, 3}, whole, smooth), "");

    const Warp warp{{0.9, 0.4, -7, -0.3, 1.1, 5, 0.002, 0.001, 1}, Interpolation::cubic, Border::reflect};
    const auto turn = [&warp](const cv::Mat& in, const cv::Mat& out) {
        cv::warpPerspective(in, out, cv::Matx33d(warp.to_source.data()), out.size(),
                            cv::INTER_CUBIC | cv::WARP_INVERSE_MAP, cv::BORDER_REFLECT_101);
    };
    EXPECT_EQ(fault_of(warp, whole, turn), "");
}

TEST_F(TheReference, CatchesTruncationAndOneWrongPixel) {
    const auto mean_plus = [](double offset) {
        return [offset](const cv::Mat& in, const cv::Mat& out) {
            cv::filter2D(in, out, -1, cv::Mat::ones(3, 3, CV_32F) / 9, {-1, -1}, offset, cv::BORDER_REPLICATE);
        };
    };
    const WindowMean mean{{3, 3}};
    EXPECT_EQ(fault_of(mean, whole, mean_plus(0)), "");
    EXPECT_NE(fault_of(mean, whole, mean_plus(-0.49)).find("biased"), std::string::npos);

    const auto spoiled = [&](const cv::Mat& in, const cv::Mat& out) {
        mean_plus(0)(in, out);
        out.data[out.step * 46 + 3 * 60] += 2;
    };
    EXPECT_TRUE(fault_of(mean, whole, spoiled).starts_with("at (60,46)"));
}

}  // namespace
}  // namespace filterdeck::test
