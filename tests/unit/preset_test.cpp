#include "core/text/preset.hpp"

#include "core/plan/planner.hpp"
#include "core/text/filter_text.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

TEST(Preset, ReadsCommentsBlankLinesAndBypassedFilters) {
    const Chain chain = parse_preset(
        "\ufeff# mine\r\nFilterdeck  Preset 1\r\n\r\n  # note\r\ncomposite:background=#fff \r\nOFF\tinvert");
    EXPECT_EQ(format_preset(chain), "filterdeck preset 1\ncomposite:background=#fff\noff invert\n");
}

TEST(Preset, ErrorsGiveTheLine) {
    const auto message = [](const std::string& text) { return refusal([&] { parse_preset(text); }); };
    EXPECT_THAT(message(""), HasSubstr("empty"));
    EXPECT_THAT(message("invert"), HasSubstr("starts with the line 'filterdeck preset 1'"));
    EXPECT_THAT(message("filterdeck preset 2"), HasSubstr("version 1 of presets, not '2'"));
    EXPECT_THAT(message("filterdeck preset 1\n\nmedian:radius=99"), HasSubstr("line 3: median: radius must be"));
    const Chain longest(max_chain_length, parse_filter("invert"));
    EXPECT_EQ(parse_preset(format_preset(longest)), longest);
    EXPECT_THAT(message(format_preset(longest) + "invert"), HasSubstr("at most 64 filters"));
}

TEST(Preset, PathsAreRelativeToTheFile) {
    const Scratch scratch;
    const Chain chain = {parse_filter("lut:file=" + scratch.write("old/luts/a.cube", negative_cube)),
                         parse_filter("composite:background=" + scratch.path("old/white")),
                         parse_filter("composite:background=camera:0"), parse_filter("composite:background=white")};
    save_preset(scratch.path("old/my.preset"), chain);
    EXPECT_EQ(read_text_file(scratch.path("old/my.preset")),
              "filterdeck preset 1\nlut:file=luts/a.cube\ncomposite:background=./white\n"
              "composite:background=camera:0\ncomposite:background=white\n");

    std::filesystem::rename(scratch.path("old"), scratch.path("new"));
    const Chain moved = load_preset(scratch.path("new/my.preset"));
    ASSERT_EQ(moved.size(), 4);
    EXPECT_EQ(moved[0].get<LutFile>("file").path, scratch.path("new/luts/a.cube"));
    EXPECT_THAT(named_pictures(moved), testing::ElementsAre(scratch.path("new/white"), "camera:0", "white"));
}

TEST(Preset, AFailedSaveLeavesTheFileAsItWas) {
    const Scratch scratch;
    const std::string path = scratch.write("my.preset", "before");
    EXPECT_THAT(refusal<Error>([&] { save_preset(path, {parse_filter("composite:background=a\nb")}); }),
                HasSubstr("line break"));
    EXPECT_EQ(read_text_file(path), "before");
    scratch.write("folder/file", "");
    EXPECT_THAT(refusal<Error>([&] { save_preset(scratch.path("folder"), {}); }), HasSubstr("cannot write"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 2);
}

TEST(Preset, EachBuiltInIsFoundByNameAndDoesSomething) {
    EXPECT_GE(built_in_presets().size(), 9);
    for (const BuiltInPreset& preset : built_in_presets()) {
        EXPECT_TRUE(preset.summary.ends_with('.')) << preset.name;
        EXPECT_FALSE(plan_chain({.size = {64, 48}}, find_preset(std::string(preset.name)), nullptr).steps.empty());
    }
}

}  // namespace
}  // namespace filterdeck::test
