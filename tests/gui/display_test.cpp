#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

/// CUDA can share a texture only with NVIDIA's own OpenGL, which `doctor` names.
std::string expected_path(const std::string& backend, const std::string& diagnosis) {
    if (backend == "cpu") return "upload";
    const bool mesa = testing::Matches(ContainsRegex("llvmpipe|softpipe|Mesa"))(diagnosis);
    return mesa ? "copy" : "interop";
}

TEST_P(Window, ShowsTheFrameThatRenderWritesByTheExpectedPath) {
    make_clip();
    const std::string diagnosis = shell(program("filterdeck doctor"));
    const std::string path = expected_path(GetParam(), diagnosis);
    EXPECT_THAT(diagnosis, HasSubstr(path + ": "));
    std::cout << "display path: " << path << '\n';

    const std::string job = "clip.mp4 -f box-blur:radius=2 -f convolve:kernel=sharpen";
    start_unscaled(job + " --paused --stats stats.json");
    wait_for("path", EndsWith(path));
    wait_for_picture(render(job));
    EXPECT_EQ(quit(), 0);
    EXPECT_THAT(shell("cat stats.json"),
                AllOf(ContainsRegex("\"backend\": *\"" + GetParam()), ContainsRegex("\"display\": *\"" + path)));
}

TEST_P(Window, TheMouseAndKeysChangeTheRadiusAndAKernelCell) {
    make_still();
    start_unscaled("still.png -f box-blur:radius=0 -f convolve:kernel=identity");
    wait_for_picture(decode("still.png"));

    drag(spot("1/radius/slider", 0.05), spot("1/radius/slider", 0.2));
    wait_for("chain", ContainsRegex("radius=[1-9]"));
    wait_for_picture(render("still.png " + value_of("chain")));

    enter(spot("1/radius/value"), "3");
    enter(spot("2/kernel/grid", 0.1, 0.5), "-2");
    wait_for_picture(render("still.png -f box-blur:radius=3 -f 'convolve:kernel=0 0 0; -2 1 0; 0 0 0'"));
}

TEST_P(Window, EndsAfterTheFramesAskedForAndGivesTheirFigures) {
    shell(program("filterdeck pattern:160x90 -f invert --frames 5 --no-vsync --stats stats.json"));
    EXPECT_THAT(shell("cat stats.json"),
                AllOf(ContainsRegex("\"frames\": *5[^0-9]"), ContainsRegex("\"delay_median_ms\": *[0-9.]*[1-9]"),
                      ContainsRegex("\"delay_p99_ms\": *[0-9.]*[1-9]")));
}

TEST_F(Panels, AnInputThatCannotBeOpenedIsOneLineAndStatusOne) {
    EXPECT_THAT(shell(program("filterdeck absent.mp4") + " 2>&1; echo $?"),
                testing::MatchesRegex("[^\n]*absent.mp4[^\n]*\n1\n"));
}

}  // namespace
}  // namespace filterdeck::test
