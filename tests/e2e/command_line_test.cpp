// The program as a user runs it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "core/text/filter_text.hpp"
#include "tests/media/kit/clips.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Program : public testing::Test {
protected:
    void SetUp() override { ffmpeg(numbered(10) + beep_at(0.2, 0.4) + "in.mp4"); }

    /// Expects one line that holds `words`, the exit status, and no change to the folder's listing.
    void expect_refusal(const std::string& command, int status, const std::string& words) const {
        const std::string before = folder.listing();
        const Outcome outcome = shell(command);
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_THAT(outcome.err, HasSubstr(words)) << command;
        EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
        EXPECT_EQ(folder.listing(), before) << command;
    }

    ScratchFolder folder;
};

TEST_F(Program, RefusesBadInputsAndOutputsInOneLine) {
    write_file("text.mp4", "This is no video.\n");
    write_file("notes.txt", std::string(4000, 'a'));
    write_file("empty.png", "");
    expect_refusal("filterdeck render absent.mp4 -o out.mp4", 1, "absent.mp4: No such file");
    expect_refusal("filterdeck render text.mp4 -o out.mp4", 1, "text.mp4: it is not a video");
    expect_refusal("filterdeck render notes.txt -o out.mp4", 1, "notes.txt");
    expect_refusal("filterdeck render empty.png -o out.png", 1, "empty.png");
    expect_refusal("filterdeck render in.mp4 -o absent/out.mp4", 1, "absent/out.mp4: No such file");
    expect_refusal("filterdeck render in.mp4 -o in.mp4/out.mp4", 1, "in.mp4/out.mp4");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 -f composite:background=absent.png", 1, "absent.png");
}

TEST_F(Program, RefusesBadCommandLinesInOneLine) {
    expect_refusal("filterdeck render in.mp4 -o out.mp4 -f box-blur:radius=-1", 2, "0 to 255");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 -f box-blr", 2, "box-blur");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 -f invert:region=500,0,9,9", 2, "160x144");
    expect_refusal("filterdeck render in.mp4", 2, "--output");
    expect_refusal("filterdeck render in.mp4 -o out.xyz", 2, "mp4");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 --frames 0", 2, "--frames");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 --from 0:02 --to 1", 2, "--to");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 --backend gpu", 2, "auto, cuda or cpu");
    expect_refusal("filterdeck render in.mp4 -o out.mp4 --stats in.mp4", 2, "--stats");
    expect_refusal("filterdeck render in.mp4 in.mp4 -o out.mp4", 2, "folder");
}

TEST_F(Program, NeverReplacesAnInputNorAnyFileUnasked) {
    const std::string input = read_file("in.mp4");
    output_of("ln in.mp4 hard.mp4 && ln -s in.mp4 soft.mp4 && echo earlier > old.mp4 && chmod 600 old.mp4");
    expect_refusal("filterdeck render in.mp4 -o old.mp4", 1, "--overwrite");
    EXPECT_EQ(read_file("old.mp4"), "earlier\n");
    for (const char* arguments : {"in.mp4 -o ./in.mp4", "in.mp4 -o hard.mp4", "in.mp4 -o soft.mp4", "in.mp4 -o ./",
                                  "- -o in.mp4 <in.mp4", "pattern -f composite:background=in.mp4 -o in.mp4"}) {
        expect_refusal(fmt::format("filterdeck render --overwrite {}", arguments), 1, "input");
    }
    EXPECT_EQ(read_file("in.mp4"), input);
    EXPECT_EQ(output_of("filterdeck render in.mp4 -o old.mp4 --overwrite && stat -c %a old.mp4"), "600\n");
    EXPECT_EQ(numbers_in(frames_of("old.mp4")), counting(0, 10));
}

TEST_F(Program, LeavesNoPartialFileWhenTheDiskFillsOrItIsKilled) {
    write_file("out.mp4", "earlier");
    expect_refusal("ulimit -f 8; filterdeck render pattern:320x180 -o out.mp4 --overwrite", 1, "cannot write out.mp4");
    const auto signalled = [](const char* signal) {
        return fmt::format(
            "filterdeck render pattern:64x36 --to 99999 -o out.mp4 --overwrite & "
            "until [ -s .filterdeck-*/* ]; do kill -0 $! || exit; sleep 0.02; done; kill -{} $!; wait $!",
            signal);
    };
    expect_refusal(signalled("TERM"), 1, "out.mp4 was not written");
    expect_refusal(
        "exec 3< <(sleep 60); writer=$!; filterdeck render - -o new.mp4 <&3 & "
        "until [ -d .filterdeck-* ]; do kill -0 $! || exit; sleep 0.02; done; kill $!; wait $!; status=$?; kill "
        "$writer; exit $status",
        1, "interrupted");
    EXPECT_EQ(shell(signalled("KILL")).status, 137);
    EXPECT_EQ(read_file("out.mp4"), "earlier");
}

TEST_F(Program, SaysWhereACutFileBrokeAndFails) {
    output_of("ffmpeg -v error -i in.mp4 -f yuv4mpegpipe - | head -c 200000 > cut.y4m");
    const Outcome outcome = shell("filterdeck render cut.y4m -o out.mp4");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("cut.y4m"), HasSubstr("at 0.16 s")));
    EXPECT_EQ(numbers_in(frames_of("out.mp4")), counting(0, 5));
}

TEST_F(Program, TimesAMaskByTheSourceWhateverPartIsExported) {
    const Outcome outcome =
        shell("filterdeck render in.mp4 -o out.mp4 --from 0.12 -f fill:from=0.2:to=0:00.28 -f invert:to=0.1");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("invert changed nothing"), Not(HasSubstr("fill"))));
    EXPECT_EQ(numbers_in(frames_of("out.mp4")), (std::vector{3, 4, 0, 0, 7, 8, 9}));
}

TEST_F(Program, OpensAnExistingFileWhateverItsName) {
    ffmpeg(numbered(8) + "-ss 0.28 seven.png");
    for (const std::string name : {"a b é.png", "100%d.png", "http:x.png", "-f.png", "pattern"}) {
        std::filesystem::copy_file("seven.png", name);
        output_of(fmt::format("filterdeck render {} -o {}", shell_quote(name), shell_quote("-out: 5%.mkv")));
        EXPECT_EQ(numbers_in(frames_of("-out: 5%.mkv")), std::vector{7}) << name;
        std::filesystem::remove("-out: 5%.mkv");
    }
}

TEST_F(Program, RendersAFolderPastABadFile) {
    output_of("mkdir clips && cp in.mp4 clips/a.mp4 && echo no > clips/b.mp4 && ffmpeg -v error -i in.mp4 clips/c.avi");
    const Outcome outcome = shell("filterdeck render clips -o done/");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("b.mp4"));
    EXPECT_EQ(output_of("ls -A done"), "a.mp4\nc.mp4\n");
    expect_refusal("filterdeck render in.mp4 clips/../in.mp4 -o more/", 2, "both");
}

TEST_F(Program, WithoutADisplayNamesTheRenderCommand) {
    std::filesystem::rename("in.mp4", "it's $mine.mp4");
    const Outcome outcome =
        shell(R"(filterdeck "it's \$mine.mp4" -f 'convolve:kernel=0 -1 0; -1 5 -1; 0 -1 0' -f invert)");
    EXPECT_EQ(outcome.status, 1);
    output_of(outcome.err.substr(outcome.err.find("filterdeck render")));
    EXPECT_EQ(number_in(frames_of("filtered-it's $mine.mp4").at(3)), 255 - 3);
    expect_refusal("filterdeck absent.mp4", 1, "No such file");
}

TEST_F(Program, WithoutADisplayOrAnInputRendersADemonstration) {
    // A copy stands for an installed program, and keeps the test out of the build folder.
    const Outcome outcome = shell("mkdir bin && cp \"$(command -v filterdeck)\" bin/ && bin/filterdeck --frames 3");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("demo.mp4"));
    EXPECT_EQ(probe("demo.mp4", "stream=codec_name,width,nb_frames"), "h264,1280,3");
    output_of("touch bin/CMakeCache.txt bin/demo.mp4 && bin/filterdeck --frames 2");
    EXPECT_EQ(probe("bin/demo.mp4", "stream=nb_frames"), "2");
}

TEST_F(Program, DescribesItselfAndItsInputs) {
    EXPECT_THAT(output_of("filterdeck filters"),
                AllOf(HasSubstr("box-blur"), HasSubstr("0 to 255"), HasSubstr("composite")));
    EXPECT_THAT(output_of("filterdeck filters box-blur --json"),
                AllOf(HasSubstr("\"maximum\": 255"), Not(HasSubstr("composite"))));
    EXPECT_THAT(output_of("filterdeck info in.mp4"),
                AllOf(HasSubstr("160x144"), HasSubstr("25 fps"), HasSubstr("BT.601"), HasSubstr("aac")));
    EXPECT_THAT(output_of("filterdeck doctor --backend cpu"),
                AllOf(HasSubstr("cpu"), HasSubstr("software"), HasSubstr("DISPLAY")));
    EXPECT_THAT(output_of("filterdeck render --help"), HasSubstr("--quality"));
}

TEST_F(Program, SaysWhatCudacodecLacks) {
    const std::string doctor = output_of("filterdeck doctor --backend cpu --decoder cudacodec");
    const bool built_in = doctor.find("not in this build") == std::string::npos;
    const std::string lack = built_in ? "needs the CUDA back end" : "docs/cudacodec.md";
    EXPECT_THAT(doctor, HasSubstr(lack));
    expect_refusal("filterdeck render in.mp4 -o out.mp4 --backend cpu --decoder cudacodec", 1, lack);
}

TEST_F(Program, FallsBackToTheCpuWithTheReason) {
    const Outcome outcome = shell("CUDA_VISIBLE_DEVICES= filterdeck render in.mp4 -o null --stats stats.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("on the CPU: "));
    EXPECT_THAT(read_file("stats.json"), HasSubstr("\"backend\": \"cpu\""));
    expect_refusal("CUDA_VISIBLE_DEVICES= filterdeck render in.mp4 -o out.mp4 --backend cuda", 1, "filterdeck: ");
}

class Renders : public BackendTest {
protected:
    std::string render(const std::string& arguments) const {
        return fmt::format("filterdeck render --backend {} {}", GetParam(), arguments);
    }

    ScratchFolder folder;
};

TEST_P(Renders, ApplyAPresetAndThenFiltersQuietly) {
    write_bars("bars.ppm", {64, 8});
    write_file("swap.preset", "filterdeck preset 1\n# A comment.\nswap-channels\n");
    const Outcome outcome = shell(render("bars.ppm -f invert --preset swap.preset -o out.png --stats stats.json"));
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(frames_of("out.png").at(0).at(12, 4), (Bytes{255, 64, 64, 255}));
    EXPECT_THAT(read_file("stats.json"), AllOf(HasSubstr("\"backend\": \"" + GetParam()), HasSubstr("\"frames\": 1,"),
                                               HasSubstr("\"decoder\": \"software\""), HasSubstr("\"display\""),
                                               HasSubstr("\"dropped\": 0"), HasSubstr("\"fps\"")));
}

TEST_P(Renders, WorkInAPipe) {
    const std::string maker = "set -o pipefail; ffmpeg -v error" + numbered(30);
    output_of(maker + "-f yuv4mpegpipe - | " + render("- -o - -f invert --from 0.2") +
              " | ffmpeg -v error -i - out.mp4");
    const std::vector<int> numbers = numbers_in(frames_of("out.mp4"));
    ASSERT_EQ(numbers.size(), 25);
    EXPECT_EQ(numbers.front(), 255 - 5);
    EXPECT_EQ(numbers.back(), 255 - 29);

    output_of(maker + beep_at(0.8, 1.2) + "-c:v libx264 -f mpegts - | " + render("- -o sound.mp4"));
    EXPECT_NEAR(beep_time("sound.mp4"), times_of("sound.mp4").at(20), 0.02);

    const Outcome closed = shell("set -o pipefail; " + render("pattern -o - | head -c 10"));
    EXPECT_EQ(closed.status, 1);
    EXPECT_THAT(closed.err, HasSubstr("Broken pipe"));
}

FILTERDECK_ON_BOTH_BACKENDS(Renders);

}  // namespace
}  // namespace filterdeck::test
