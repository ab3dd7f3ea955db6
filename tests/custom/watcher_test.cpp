#include <fstream>

#include "core/custom/code_watcher.hpp"
#include "tests/custom/fake_compiler.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

std::string version(const std::string& body) {
    return "float3 filter(Sampler source, int x, int y) {\n" + body + "\n}\n";
}

class Watching : public testing::Test, CodeRuntime {
protected:
    void SetUp() override {
        watcher->watch({load_code(path)});
        await([](const CodeState& state) { return state.works; });
    }

    CodeState await(const std::function<bool(const CodeState&)>& condition) const {
        for (int tries = 0; tries < 6000; ++tries) {
            CodeState state = watcher->state(path).value_or(CodeState{});
            if (!state.pending && condition(state)) return state;
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        throw Error("the watcher never got there");
    }

    CodeState await_running(const std::string& body) const {
        return await([&](const CodeState& state) { return state.current->text == version(body); });
    }

    void compile(const CustomCode& code) override { compile_in_pretence(code); }
    std::optional<Crash> crash() override { return std::nullopt; }

    Scratch scratch;
    std::string path = scratch.write("a.cu", version("first"));
    std::unique_ptr<CodeWatcher> watcher = std::make_unique<CodeWatcher>(static_cast<CodeRuntime&>(*this), [] {});
};

TEST_F(Watching, SeesEveryWayOfSaving) {
    std::ofstream(path) << version("fresh");
    await_running("fresh");
    std::filesystem::rename(scratch.write("a.cu.tmp", version("renamed")), path);
    await_running("renamed");

    std::filesystem::rename(path, scratch.path("a.cu~"));
    EXPECT_EQ(await([](const CodeState& state) { return !state.file_trouble.empty(); }).current->text,
              version("renamed"));
    std::filesystem::create_symlink(scratch.write("elsewhere/b.cu", version("linked")), path);
    EXPECT_EQ(await_running("linked").file_trouble, "");
}

TEST_F(Watching, TheLastGoodVersionStaysThroughFaults) {
    scratch.write("a.cu", version("oops"));
    const CodeState faulty = await([](const CodeState& state) { return !state.faults.empty(); });
    EXPECT_EQ(faulty.faults.at(0).line, 2);
    EXPECT_EQ(faulty.current->text, version("first"));

    scratch.write("a.cu", "");
    EXPECT_EQ(await([](const CodeState& state) { return state.latest->text.empty(); }).current->text, version("first"));
    scratch.write("a.cu", version("mended"));
    EXPECT_TRUE(await_running("mended").faults.empty());
}

TEST_F(Watching, AnEditIsSavedWithTheLineEndsOfItsFile) {
    scratch.write("a.cu", "float3 filter(Sampler source, int x, int y) {\r\nwindows\r\n}\r\n");
    const int saves = await_running("windows").outside_saves;
    watcher->edit(path, version("typed"));
    EXPECT_EQ(await_running("typed").outside_saves, saves);
    EXPECT_THAT(read_text_file(path), HasSubstr("\r\ntyped\r\n"));
}

TEST_F(Watching, QuittingSavesTheLastKeys) {
    watcher->edit(path, version("oops"));
    watcher.reset();
    EXPECT_EQ(read_text_file(path), version("oops"));
}

}  // namespace
}  // namespace filterdeck::test
