#include "tests/library/library_test.hpp"

namespace filterdeck::test {
namespace {

Mat opencv_sums(const Mat& image) {
    Mat sums;
    cv::integral(image, sums, CV_32S);
    return sums;
}

TEST_F(Library, SumsAreasAsOpenCvDoes) {
    // Around a warp's and a block's width, and with fewer and more rows than the GPU has multiprocessors.
    for (const cv::Size size : {cv::Size(1, 1),
                                {3, 700},
                                {4, 2},
                                {127, 9},
                                {128, 133},
                                {129, 5},
                                {641, 363},
                                {4095, 3},
                                {4096, 270},
                                {8187, 2},
                                {16384, 5}}) {
        for (const int channels : {1, 3, 4}) {
            for (const bool tight : {false, true}) {
                const Mat image = noise(channels, size);
                const GpuMat sums = blank(size + cv::Size(1, 1), CV_32SC(channels), tight);
                integral(upload(image, tight), sums, stream());
                EXPECT_EQ(difference(download(sums), opencv_sums(image)), 0) << size << channels << tight;
            }
        }
    }
}

TEST_F(Library, SumsViewsAndHostImages) {
    for (const int channels : {1, 3, 4}) {
        const Mat image = noise(channels, {200, 40});
        const cv::Rect part(3, 2, 150, 30);
        const cv::Rect place(1, 4, 151, 31);
        Mat expected(40, 160, CV_32SC(channels), cv::Scalar::all(-7));
        const GpuMat canvas = upload(expected);
        opencv_sums(image(part)).copyTo(expected(place));
        integral(upload(image)(part), canvas(place), stream());
        EXPECT_EQ(difference(download(canvas), expected), 0);

        Mat on_host;
        integral(image(part), on_host, stream());
        EXPECT_EQ(difference(on_host, expected(place)), 0);
    }
}

TEST_F(Library, SumsWrapRound) {
    Mat sums;
    integral(Mat(4200, 4200, CV_8UC1, cv::Scalar(255)), sums, stream());
    EXPECT_EQ(static_cast<std::uint32_t>(sums.at<int>(4200, 4200)), 4200U * 4200U * 255U);
}

}  // namespace
}  // namespace filterdeck::test
