#include <fmt/core.h>

#include "tests/gui/window_fixture.hpp"

namespace filterdeck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The body starts in line 4.
std::string gray_code(const std::string& level, const std::string& body = "", const std::string& more = "") {
    return fmt::format(
        "__device__ float3 filter(Sampler source, int x, int y, float time,\n"
        "    float level = {}{}\n) {{\n{}\nreturn {{level, level, level}};\n}}\n",
        level, more, body);
}

/// On a GPU, and on fake_gpu/, which does the same with this code.
class CustomWindow : public WindowFixture, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        write("gray.cu", gray_code("0.2f"));
        if (GetParam() == "cuda") return on_backend("cuda");
        // Without the fixture's --backend.
        write("bin/filterdeck", "#!/bin/bash\nexec filterdeck-fake-gpu \"${@:1:$#-2}\"\n");
        shell("chmod +x bin/filterdeck");
    }

    void wait_for_gray(int level) {
        wait_for_picture(Pixels(static_cast<std::size_t>(3) * picture_size.width * picture_size.height, level));
    }

    /// What it says, and its exit status.
    std::string outcome_of(const std::string& arguments) const {
        return shell(program("filterdeck render " + arguments) + " 2>&1; echo status $?");
    }
};
INSTANTIATE_TEST_SUITE_P(, CustomWindow, testing::Values("fake", "cuda"), [](const auto& test) { return test.param; });

TEST_P(CustomWindow, FollowsItsFileAndKeepsTheLastGoodVersion) {
    start_unscaled("pattern:192x108 --paused -f custom:file=gray.cu");
    wait_for_gray(51);
    write("gray.cu", gray_code("0.4f", "", ", int rings = 2"));
    wait_for_gray(102);
    enter(spot("1/rings/value"), "7");
    wait_for("chain", HasSubstr("rings=7"));

    write("gray.cu", gray_code("0.6f", "oops;"));
    wait_for("1/file/code state", AllOf(HasSubstr("Line 4: identifier \"oops\""), HasSubstr("last good version")));
    wait_for_gray(102);
    write("new.tmp", gray_code("0.8f", "", ", int rings = 2"));
    shell("mv new.tmp gray.cu");
    wait_for_gray(204);
    EXPECT_THAT(value_of("chain"), HasSubstr("rings=7"));

    press("ctrl+z");
    wait_for("chain", "-f custom:file=gray.cu");
    wait_for_gray(204);
}

TEST_P(CustomWindow, TheEditorSavesWhatIsTypedAndCopiesAnExampleFirst) {
    start("pattern:192x108 --paused -f custom:file=sharpen");
    click("1/file/Edit");
    click(spot("editor/editor text", 0.5, 0.9));
    type("oops");
    wait_for("editor/editor state", HasSubstr("Line 14"));
    wait_for("chain", HasSubstr("filterdeck/custom/sharpen.cu"));
    press("Escape");
    EXPECT_EQ(quit(), 0);
    EXPECT_THAT(shell("cat filterdeck/custom/sharpen.cu"), AllOf(HasSubstr("A 3x3"), testing::EndsWith("}\noops")));
}

TEST_P(CustomWindow, ACrashEndsTheRecordingAndStartsAgainWithThatFilterBypassed) {
    write("other.cu", gray_code("0.6f"));
    start("pattern:192x108 -f custom:file=other.cu -f custom:file=gray.cu:level=0.4");
    press("r");
    wait_until("frames to be recorded", [&] { return std::stoi(value_of("recorded frames")) > 5; });
    write("gray.cu", gray_code("0.2f", "__trap();"));
    wait_for("notices", AllOf(HasSubstr("gray.cu stopped the GPU"), HasSubstr("The recording was ended")));
    wait_for("chain", testing::MatchesRegex("-f custom:file=[^ ]*/other.cu"));
    EXPECT_THAT(shell("cat filterdeck/last-chain.preset"), HasSubstr("off custom:file=../gray.cu:level=0.4"));
    EXPECT_THAT(decode("filterdeck-*.mp4 -frames:v 3"),
                AllOf(testing::SizeIs(3 * 192 * 108 * 3), testing::Each(AllOf(testing::Ge(99), testing::Le(105)))));
    xdotool("key ctrl+1");
    wait_for_gray(153);
}

TEST_P(CustomWindow, RenderNamesTheCodeThatFailedAndLeavesNoFile) {
    make_still();
    write("faulty.cu", gray_code("0", "oops;"));
    write("traps.cu", gray_code("0", "__trap();"));
    EXPECT_THAT(outcome_of("still.png -o out.png -f custom:file=faulty.cu"),
                AllOf(HasSubstr("faulty.cu:4: identifier"), HasSubstr("status 2")));
    const auto one_line = testing::MatchesRegex("filterdeck: traps.cu stopped the GPU[^\n]*\nstatus 1\n");
    EXPECT_THAT(outcome_of("pattern:192x108 --frames 9 -o out.mkv -f custom:file=traps.cu"), one_line);
    shell("cp still.png second.png");
    EXPECT_THAT(outcome_of("still.png second.png -o batch/ -f custom:file=traps.cu"), one_line);
    EXPECT_EQ(shell("find . -path './batch/*' -o -name '*out*'"), "");
}

TEST_F(Panels, OnTheCpuACustomFilterIsAClearError) {
    EXPECT_THAT(shell(program("filterdeck render pattern -o null -f custom:file=glow") + " 2>&1; echo status $?"),
                AllOf(HasSubstr("only on an NVIDIA GPU"), HasSubstr("status 1")));
}

}  // namespace
}  // namespace filterdeck::test
