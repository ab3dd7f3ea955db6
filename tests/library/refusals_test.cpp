#include "tests/library/library_test.hpp"

namespace filterdeck::test {
namespace {

TEST(LibraryFilters, RefuseWhatCannotRun) {
    EXPECT_THAT([] { return Filters("box-blurr"); }, refuses("did you mean 'box-blur'"));
    EXPECT_THAT([] { return Filters("composite:background=beach.jpg"); }, refuses("write 'second' for it"));
    EXPECT_THAT([] { return Filters("pixelate:faces=true"); }, refuses("finds no faces"));
    EXPECT_THAT([] { return Filters(std::vector<std::string>(65, "invert")); }, refuses("at most 64"));
    EXPECT_THAT([] { return Filters("invert").at(NAN); }, refuses("no time"));
}

TEST_F(Library, RefusesWrongImagesAndWritesNothing) {
    const Filters blur("box-blur");
    const Mat before = noise(3);
    const GpuMat image = upload(before);
    const auto from = [&](const auto& source) { return [&, source] { apply(blur, source, image, stream()); }; };
    EXPECT_THAT(from(Mat()), refuses("the source is empty"));
    EXPECT_THAT(from(blank(image.size(), CV_32FC3)), refuses("must be CV_8UC1, CV_8UC3 or CV_8UC4, not CV_32FC3"));
    EXPECT_THAT(from(noise(2)), refuses("not CV_8UC2"));
    EXPECT_THAT(from(Mat(std::vector{2, 2, 2}, CV_8UC1)), refuses("more than two dimensions"));
    EXPECT_THAT(from(noise(3, {10, 20})), refuses("the target is 70x45, but the result is 10x20"));
    EXPECT_THAT(from(noise(1, {16385, 1})), refuses("sides go from 1 to 16384"));
    EXPECT_THAT(from(GpuMat(before.size(), CV_8UC3, before.data)), refuses("the source is in host memory"));
    EXPECT_THAT([&] { view(image, Format::bgrx); }, refuses("needs CV_8UC4, not CV_8UC3"));
    EXPECT_THAT([&] { stream().check(view(before)); }, refuses("is in host memory"));

    const auto raw = [&](View source) { return [&, source] { apply(blur, source, view(image), stream()); }; };
    EXPECT_THAT(raw({nullptr, 512, 70, 45, Format::bgr}), refuses("the source is a null pointer"));
    EXPECT_THAT(raw({image.data, 70, 70, 45, Format::bgr}), refuses("a pitch of 70 bytes, but a row takes 210"));
    EXPECT_THAT(raw({image.data + 1, 512, 70, 45, Format::bgra}), refuses("multiples of 4"));
    EXPECT_EQ(difference(download(image), before), 0);
}

TEST_F(Library, RefusesCallsThatDoNotAddUp) {
    const Filters blur("box-blur");
    const GpuMat image = upload(noise(3));
    EXPECT_THAT([&] { apply(blur, image, image, image, stream()); }, refuses("no filter names it"));
    EXPECT_THAT([&] { apply(Filters("composite:background=second"), image, image, stream()); },
                refuses("none was passed"));
    EXPECT_THAT([&] { apply(Filters("invert:region=100,0,5,5"), image, image, stream()); }, refuses("70x45"));

    std::vector<GpuMat> one = {image};
    std::vector<GpuMat> twice = {image, image};
    EXPECT_THAT([&] { apply(blur, twice, one, stream()); }, refuses("there are 1 for 2"));
    EXPECT_THAT([&] { apply(blur, twice, twice, stream()); }, refuses("targets 0 and 1 overlap"));

    EXPECT_THAT([&] { integral(image, blank({70, 45}, CV_32SC3), stream()); }, refuses("must be 71x46"));
    EXPECT_THAT([&] { integral(image, blank({71, 46}, CV_32SC1), stream()); }, refuses("3 channel(s), not 1"));
    EXPECT_THAT([&] { integral(image, blank({71, 46}, CV_32FC3), stream()); }, refuses("not CV_32FC3"));
}

}  // namespace
}  // namespace filterdeck::test
