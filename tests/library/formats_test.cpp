#include "tests/library/library_test.hpp"

namespace filterdeck::test {
namespace {

const std::vector<std::vector<std::string>> sample_chains = {
    {},
    {"box-blur:radius=5"},
    {"gaussian-blur:sigma=2", "color:hue=40:saturation=1.5", "sharpen"},
    {"variable-blur:radius=6"},
    {"pixelate:size=7:region=5,6,30,20"},
    {"fill:color=#e04010"},
    {"fill:color=#e04010:region=ellipse:5,6,40,30:feather=3"},
    {"median:radius=2"},
    {"bilateral"},
    {"convolve:kernel=emboss"},
    {"edges", "erode", "dilate"},
    {"grayscale"},
    {"invert:region=9,9,20,20"},
    {"threshold:level=100"},
    {"swap-channels:order=rrg"},
    {"resize:scale=0.5"},
    {"resize:scale=2:method=cubic", "rotate", "flip"},
    {"warp:angle=20:method=cubic"},
    {"warp:angle=20:method=nearest:transparent=true"},
    {"composite:background=#2040c0:channels=rg:opacity=0.5"},
    {"invert", "composite:background=source:blur=2:opacity=0.25"},
    {"chroma-key:color=#f0a020"},
    {"chroma-key:color=#20c0f0", "composite:background=#ff8000"},
};

TEST_F(Library, MatchesOpenCvOnOneAndThreeChannels) {
    for (const int channels : {1, 3}) {
        const Mat image = noise(channels);
        Mat expected;
        cv::blur(image, expected, {9, 9}, {-1, -1}, cv::BORDER_REPLICATE);
        EXPECT_LE(difference(filtered(Filters("box-blur:radius=4"), image), expected), 1);
        cv::medianBlur(image, expected, 5);
        EXPECT_EQ(difference(filtered(Filters("median:radius=2"), image), expected), 0);
        cv::resize(image, expected, {}, 2, 2);
        EXPECT_LE(difference(filtered(Filters("resize:scale=2"), image), expected), 1);
        EXPECT_EQ(difference(filtered(Filters("invert"), image), ~image), 0);
    }
}

TEST_F(Library, TakesColoursInOpenCvsOrder) {
    const Mat red(4, 4, CV_8UC3, {0, 0, 255});
    const auto pixel = [&](const char* filter) { return filtered(Filters(filter), red).at<cv::Vec3b>(1, 1); };
    EXPECT_EQ(pixel("grayscale"), cv::Vec3b(54, 54, 54));
    EXPECT_EQ(pixel("threshold:level=50"), cv::Vec3b(255, 255, 255));
    EXPECT_EQ(pixel("fill:color=#102030"), cv::Vec3b(0x30, 0x20, 0x10));
    EXPECT_EQ(pixel("swap-channels:order=grb"), cv::Vec3b(0, 255, 0));
    EXPECT_EQ(pixel("composite:background=#102030:channels=r"), cv::Vec3b(0x30, 0x20, 255));
}

TEST_F(Library, GivesBgrThePixelsOfTheProgramsOwnFormat) {
    const Mat image = noise(3);
    const GpuMat rgbx = upload(converted(image, cv::COLOR_BGR2RGBA));
    for (const auto& chain : sample_chains) {
        SCOPED_TRACE(testing::PrintToString(chain));
        const Filters filters(chain);
        const Mat result = filtered(filters, image);
        const GpuMat rgba = blank(result.size(), CV_8UC4);
        apply(filters, view(rgbx, Format::rgbx), view(rgba, Format::rgba), stream());
        const int order = result.channels() == 4 ? cv::COLOR_RGBA2BGRA : cv::COLOR_RGBA2BGR;
        EXPECT_LE(difference(result, converted(download(rgba), order)), 1);
    }
}

TEST_F(Library, GivesTheSameInPlaceAndOnTheHost) {
    for (const int channels : {1, 3, 4}) {
        const Mat image = noise(channels);
        for (const auto& chain : sample_chains) {
            SCOPED_TRACE(testing::PrintToString(std::pair(channels, chain)));
            const Filters filters(chain);
            Mat on_host;
            apply(filters, image, on_host, stream());
            EXPECT_LE(difference(on_host, filtered(filters, image)), 1);
            if (on_host.size() != image.size()) continue;
            const GpuMat both = upload(image);
            apply(filters, both, both, stream());
            EXPECT_EQ(difference(download(both), filtered(filters, image, channels)), 0);
        }
    }
}

TEST_F(Library, TreatsAFourthChannelAsStraightAlpha) {
    Mat image(8, 8, CV_8UC4, {255, 0, 0, 0});
    image.colRange(4, 8) = cv::Scalar(0, 0, 200, 255);
    const Filters blur("box-blur:radius=1");
    EXPECT_EQ(filtered(blur, image).at<cv::Vec4b>(4, 3), cv::Vec4b(0, 0, 200, 85)) << "clear blue must not bleed";
    EXPECT_EQ(filtered(blur, image, 3).at<cv::Vec3b>(4, 3), cv::Vec3b(0, 0, 67)) << "over black";
    EXPECT_EQ(filtered(Filters("invert"), image).at<cv::Vec4b>(0, 0), cv::Vec4b(0, 255, 255, 0));
}

TEST_F(Library, ConvertsToTheTargetsFormat) {
    const Mat red(4, 4, CV_8UC3, {0, 0, 255});
    const Mat gray(4, 4, CV_8UC1, cv::Scalar(90));
    const Filters blur("box-blur");
    const Filters paint("fill:color=#ff0000");
    EXPECT_EQ(filtered(blur, red, 1).at<std::uint8_t>(2, 2), 54);
    EXPECT_EQ(filtered(blur, red, 4).at<cv::Vec4b>(2, 2), cv::Vec4b(0, 0, 255, 255));
    EXPECT_EQ(filtered(blur, gray, 3).at<cv::Vec3b>(2, 2), cv::Vec3b(90, 90, 90));
    EXPECT_EQ(filtered(paint, gray).at<std::uint8_t>(2, 2), 54);
    EXPECT_EQ(filtered(paint, gray, 3).at<cv::Vec3b>(2, 2), cv::Vec3b(0, 0, 255));

    Mat rgb(4, 4, CV_8UC3);
    apply(blur, view(red), view(rgb, Format::rgb), stream());
    EXPECT_EQ(rgb.at<cv::Vec3b>(2, 2), cv::Vec3b(255, 0, 0));
}

TEST_F(Library, ReadsTheSecondPictureInItsOwnFormatAndSize) {
    const Mat green(20, 30, CV_8UC3, {0, 255, 0});
    const Filters half("composite:background=second:opacity=0.2");
    const Filters keyed{"chroma-key", "composite:background=second"};
    const auto pixel = [&](const Filters& filters, const Mat& second) {
        Mat result;
        apply(filters, green, upload(second), result, stream());
        return converted(result, cv::COLOR_BGRA2BGR).at<cv::Vec3b>(9, 9);
    };
    EXPECT_EQ(pixel(half, Mat(20, 30, CV_8UC3, {200, 0, 100})), cv::Vec3b(160, 51, 80));
    EXPECT_EQ(pixel(half, Mat(7, 50, CV_8UC4, {200, 0, 100, 255})), cv::Vec3b(160, 51, 80));
    EXPECT_EQ(pixel(half, Mat(20, 30, CV_8UC1, cv::Scalar(100))), cv::Vec3b(80, 131, 80));
    EXPECT_EQ(pixel(keyed, Mat(9, 9, CV_8UC3, {200, 0, 100})), cv::Vec3b(200, 0, 100));
}

TEST_F(Library, FollowsTimeAndPresets) {
    const Mat image = noise(3);
    const Filters later("invert:from=2");
    EXPECT_EQ(difference(filtered(later, image), image), 0);
    EXPECT_EQ(difference(filtered(later.at(2.5), image), ~image), 0);
    const Mat noir = filtered(Filters::preset("noir"), image);
    EXPECT_EQ(difference(noir, converted(noir, cv::COLOR_BGR2RGB)), 0);
}

}  // namespace
}  // namespace filterdeck::test
