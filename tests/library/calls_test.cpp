#include <future>

#include "tests/library/library_test.hpp"

namespace filterdeck::test {
namespace {

TEST_F(Library, TakesViewsAsWholeImagesThatMayOverlap) {
    const cv::Rect from(3, 5, 31, 22);
    const std::vector<Filters> chains = {
        Filters("box-blur:radius=3"), Filters("color:hue=90"), Filters("median:region=2,2,9,9"), {"flip", "edges"}};
    for (const int channels : {1, 3, 4}) {
        for (const Filters& filters : chains) {
            for (const cv::Point to : {cv::Point(3, 5), {4, 5}, {1, 2}, {9, 20}, {34, 5}, {37, 23}}) {
                Mat expected = noise(channels);
                const GpuMat canvas = upload(expected, true);
                filtered(filters, expected(from).clone()).copyTo(expected({to, from.size()}));
                apply(filters, canvas(from), canvas({to, from.size()}), stream());
                EXPECT_EQ(difference(download(canvas), expected), 0) << channels << " channels to " << to;
            }
        }
    }
}

TEST_F(Library, RunsOneFilterAsOneLaunchWithNoWaitOrAllocation) {
    for (const int channels : {1, 3, 4}) {
        const GpuMat source = upload(noise(channels));
        const GpuMat target = blank(source.size(), source.type());
        for (const char* text : {"box-blur:radius=8", "gaussian-blur", "convolve:kernel=emboss", "color:hue=30",
                                 "grayscale", "median", "warp:angle=10", "flip"}) {
            const Filters filter(text);
            EXPECT_EQ(steady_work([&] { apply(filter, source, target, stream()); }), 1) << text << ", " << channels;
        }
        const Filters colors{"invert", "color:gamma=2", "threshold"};
        EXPECT_EQ(steady_work([&] { apply(colors, source, source, stream()); }), 1);
        const Filters two{"median", "edges"};
        EXPECT_EQ(steady_work([&] { apply(two, source, source, stream()); }), 2);
    }
}

TEST_F(Library, RunsABatchAsOneLaunchForEachOp) {
    const Filters filters{"median", "composite:background=second:opacity=0.5"};
    std::vector<GpuMat> sources;
    std::vector<GpuMat> backgrounds;
    std::vector<GpuMat> targets;
    for (const cv::Size size : {cv::Size(40, 30), {40, 30}, {17, 61}}) {
        sources.push_back(upload(noise(3, size)));
        backgrounds.push_back(upload(noise(3, size)));
        targets.push_back(blank(size, CV_8UC3));
    }
    EXPECT_EQ(steady_work([&] { apply(filters, sources, backgrounds, targets, stream()); }), 2);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        Mat expected;
        cv::medianBlur(download(sources[index]), expected, 3);
        cv::addWeighted(expected, 0.5, download(backgrounds[index]), 0.5, 0, expected);
        EXPECT_LE(difference(download(targets[index]), expected), 1);
    }
}

TEST_F(Library, TakesLongAndMixedBatches) {
    const Filters filters{"edges", "resize:width=24"};
    std::vector<Mat> sources(40);
    for (int index = 0; Mat & source : sources) {
        source = noise(index % 3 == 0 ? 1 : index % 3 + 2, {20 + index, 9});
        ++index;
    }
    std::vector<Mat> targets;
    apply(filters, sources, targets, stream());
    ASSERT_EQ(targets.size(), sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index)
        EXPECT_LE(difference(targets[index], filtered(filters, sources[index])), 1) << index;
}

TEST_F(Library, ReadsEveryInputOfABatchBeforeAnotherOverwritesIt) {
    const Mat first = noise(3);
    const Mat second = noise(3);
    const std::vector<GpuMat> sources = {upload(first), upload(second)};
    std::vector<GpuMat> crossed = {sources[1], sources[0]};
    apply(Filters("invert"), sources, crossed, stream());
    EXPECT_EQ(difference(download(sources[0]), ~second), 0);
    EXPECT_EQ(difference(download(sources[1]), ~first), 0);

    apply(Filters("composite:background=second:opacity=0"), sources[0], sources[1], sources[1], stream());
    EXPECT_EQ(difference(download(sources[1]), ~first), 0);
}

TEST_F(Library, ServesThreadsThatShareFiltersOrAStream) {
    const Filters filters{"gaussian-blur:sigma=3", "median", "color:hue=20"};
    Stream other(gpu().make_stream());
    const std::vector<Mat> images = {noise(3), noise(3), noise(3), noise(3)};
    std::vector<Mat> expected;
    apply(filters, images, expected, stream());
    const auto worst_of_many = [&](std::size_t index) {
        double worst = 0;
        for (int turn = 0; turn < 20; ++turn) {
            Mat result;
            apply(filters, images[index], result, index % 2 == 0 ? stream() : other);
            worst = std::max(worst, difference(result, expected[index]));
        }
        return worst;
    };
    std::vector<std::future<double>> threads(images.size());
    for (std::size_t index = 0; index < images.size(); ++index)
        threads[index] = std::async(std::launch::async, worst_of_many, index);
    for (auto& thread : threads) EXPECT_EQ(thread.get(), 0);
}

TEST_F(Library, OutlastsItsCacheOfTextures) {
    const Filters enlarge("resize:scale=2:method=nearest");
    const Mat image = noise(4, {8, 2600});
    const GpuMat source = upload(image);
    const GpuMat target = blank(image.size() * 2, CV_8UC4);
    for (int y = 0; y + 1 < image.rows; ++y)
        apply(enlarge, source.rowRange(y, y + 2), target.rowRange(2 * y, 2 * y + 4), stream());
    Mat expected;
    cv::resize(image, expected, {}, 2, 2, cv::INTER_NEAREST);
    EXPECT_EQ(difference(download(target), expected), 0);
}

TEST_F(Library, CreatesAGpuMatWhereOpenCvCan) {
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0) GTEST_SKIP() << "this OpenCV has no CUDA";
    const Mat image = noise(3);
    const GpuMat source(image);
    GpuMat target;
    GpuMat sums;
    Stream default_stream;
    apply(Filters("invert"), source, target, default_stream);
    integral(source, sums, default_stream);
    Mat expected;
    cv::integral(image, expected);
    EXPECT_EQ(difference(Mat(target), ~image), 0);
    EXPECT_EQ(difference(Mat(sums), expected), 0);
}

}  // namespace
}  // namespace filterdeck::test
