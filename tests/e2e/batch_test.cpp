#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/media/kit/clips.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Batches : public BackendTest {
protected:
    std::string render(const std::string& arguments) const {
        return fmt::format("filterdeck render --backend {} {}", GetParam(), arguments);
    }

    static std::string plain_ppm(Size size, int gray) {
        return fmt::format("P6 {} {} 255\n", size.width, size.height) +
               std::string(static_cast<std::size_t>(3) * size.width * size.height, static_cast<char>(gray));
    }

    ScratchFolder folder;
};

TEST_P(Batches, GiveEachOfManyFilesItsOwnPixelsAndSize) {
    const auto size_of = [](int file) { return Size{20 + file * 37 % 200, 10 + file * 11 % 90}; };
    std::filesystem::create_directory("in");
    for (int file = 0; file < 40; ++file)
        write_file(fmt::format("in/{}.ppm", file), plain_ppm(size_of(file), 4 * file));
    write_file("back.ppm", plain_ppm({16, 16}, 101));

    const Outcome outcome =
        shell(render("in -o out/ --jobs 3 -f invert -f composite:background=back.ppm:opacity=0.5 --stats stats.json"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    for (int file = 0; file < 40; ++file) {
        const std::string wanted = plain_ppm(size_of(file), (255 - 4 * file + 101) / 2);
        std::string got = read_file(fmt::format("out/{}.ppm", file));
        std::replace(got.begin(), got.begin() + static_cast<int>(wanted.find('\n')), '\n', ' ');
        EXPECT_TRUE(got == wanted) << file;
    }
    EXPECT_THAT(read_file("stats.json"), AllOf(HasSubstr("\"frames\": 40,"), HasSubstr("\"files\": 40")));
}

TEST_P(Batches, NameEachFailureAndSkipWhatIsDoneTheNextTime) {
    write_file("good.ppm", plain_ppm({40, 40}, 1));
    write_file("small.ppm", plain_ppm({8, 8}, 1));
    write_file("text.mp4", "no video");
    const std::string command = render("small.ppm text.mp4 good.ppm -o out/ -f invert:region=20,20,9,9");
    const Outcome first = shell(command);
    EXPECT_EQ(first.status, 1);
    EXPECT_THAT(first.err, AllOf(HasSubstr("small.ppm: invert: region"), HasSubstr("text.mp4: it is not a video")));
    EXPECT_EQ(output_of("ls -A out"), "good.ppm\n");

    write_file("out/good.ppm", "kept");
    write_file("out/text.mp4", "kept");
    write_file("small.ppm", plain_ppm({40, 40}, 1));
    EXPECT_EQ(shell(command + " --skip-existing --overwrite").status, 2);
    EXPECT_EQ(shell(command + " --skip-existing").status, 0);
    EXPECT_EQ(output_of("ls -A out; cat out/good.ppm"), "good.ppm\nsmall.ppm\ntext.mp4\nkept");
    EXPECT_EQ(shell(render("good.ppm -o good.ppm --skip-existing")).status, 1) << "an input is no finished output";
}

FILTERDECK_ON_BOTH_BACKENDS(Batches);

TEST(InterruptedBatch, KeepsFinishedFilesAndLeavesNoPartOfThoseUnderWay) {
    const ScratchFolder folder;
    ffmpeg("-f lavfi -i color=s=16x16:r=1000:d=10 -c:v mpeg4 a.mp4");
    write_bars("first.ppm", {16, 16});
    const Outcome outcome = shell(
        "cp a.mp4 b.mp4; cp a.mp4 c.mp4; mkdir out; "
        "filterdeck render --backend cpu first.ppm ?.mp4 -o out/ --jobs 2 -f resize:scale=64 -f gaussian-blur:sigma=30 "
        "-f resize:width=16 & "
        "until [ $(find out -name '*.mp4.part' 2>/dev/null | wc -l) = 2 ]; do kill -0 $! || exit; sleep 0.02; done; "
        "kill $!; wait $!");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("interrupted: 1 of 4 files"));
    EXPECT_EQ(output_of("ls -A out"), "first.ppm\n");
}

}  // namespace
}  // namespace filterdeck::test
