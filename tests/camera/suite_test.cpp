#include <cstdlib>
#include <iostream>

#include "core/text/filter_text.hpp"
#include "tests/camera/helpers.hpp"

namespace filterdeck::test {
namespace {

// The virtual machine is emulated, and a program takes many seconds to start in it. So its checks share one program,
// and files are made before it and examined after it.
TEST(CameraSuite, PassesOnRealDrivers) {
    namespace fs = std::filesystem;
    const char* shared = std::getenv("FILTERDECK_SHARED");
    const fs::path machine = fs::absolute(shared ? shared : FILTERDECK_SHARED_DEFAULT) / "tools/camera-vm";
    if (!fs::exists(machine)) GTEST_SKIP() << "there is no " << machine;

    const ScratchFolder folder;
    write_jpegs({128, 64});
    write_bars("odd.ppm", {127, 64});
    // Of a build under /tmp, the guest would see nothing.
    for (const char* program : {"filterdeck", "camera-driver-tests"}) {
        fs::copy(fs::read_symlink("/proc/self/exe").parent_path() / program, program);
    }
    const Outcome outcome = shell("CAMERA_VM_TIMEOUT=1200 " + shell_quote(machine.string()) + " ./camera-driver-tests");
    std::cout << outcome.out;
    ASSERT_EQ(outcome.status, 0) << outcome.err;

    const std::vector<HostImage> read_back = frames_of("read-back.png");
    ASSERT_EQ(read_back.size(), 1U);
    EXPECT_EQ(read_back[0].size, (Size{128, 64}));
    EXPECT_LE(error_of_bars(read_back[0]), 4);

    // vivid's second bar is yellow.
    EXPECT_EQ(shell("ffmpeg -v error -xerror -i clip.mp4 -f null -").status, 0);
    const std::vector<HostImage> recorded = frames_of("clip.mp4");
    ASSERT_GE(recorded.size(), 3U);
    for (const HostImage& frame : {recorded.front(), recorded.back()}) {
        EXPECT_THAT(frame.at(60, 150), testing::Pointwise(testing::DoubleNear(6), Bytes{0, 0, 255, 255}));
    }
}

}  // namespace
}  // namespace filterdeck::test
