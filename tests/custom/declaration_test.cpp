#include "core/custom/code.hpp"
#include "core/plan/planner.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/preset.hpp"
#include "core/text/scan.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

std::string declaring(const std::string& parameters) {
    return "__device__ float3 filter(Sampler source, int x, int y, float time,\n" + parameters + "\n) { return {}; }\n";
}

std::vector<Declaration> declared_by(const std::string& text) {
    const auto code = parse_code("a.cu", text);
    code->check();
    return code->signature.declarations;
}

Custom lowered(const Filter& filter, Time time = {}) {
    Frame frame{.size = {8, 8}};
    frame.time = time;
    return std::get<Custom>(plan_chain(frame, {filter}, nullptr).steps.back().op);
}

TEST(Declarations, EachTypeBecomesAParameter) {
    const std::vector<Declaration> wanted = {{"gain", ParameterType::number, 0.5, -1, 2.5, "How much, or less."},
                                             {"ringcount", ParameterType::integer, 3, 1, 8, "Declared in the file."},
                                             {"soft", ParameterType::flag, true, 0, 0, "Above it."},
                                             {"tint", ParameterType::color, Rgba{{255, 128, 0}, 255}, 0, 0, "Last."}};
    EXPECT_TRUE(declared_by("// float3 filter(Sampler s)\n"
                            "__device__ float3 filter(const Sampler& source, int x, int y, float,\n"
                            "    const float gain = .5f,  // -1 to 2.5: How much, or less.\n"
                            "    int ringCount = 3 /* 1..8 */,\n"
                            "    // Above it.\n"
                            "    bool soft = true,\n"
                            "    float3 tint = make_float3(1, 0.5f, 0)) {  // Last.\n"
                            "    // Of the body.\n}") == wanted);
}

TEST(Declarations, ARangeMayBeWrittenAnyUsualWay) {
    for (const std::string note : {"-2 to 40", "-2..40", "-2 ... 40", "-2-40", "[-2, 40]", "From -2 TO 40.",
                                   "range: -2.0f - 4e1", "\u22122\u00a0\u2013 40"}) {
        const Declaration found = declared_by(declaring("float a = 1 // " + note)).at(0);
        EXPECT_EQ(std::pair(found.minimum, found.maximum), std::pair(-2.0, 40.0)) << note;
    }
    const Declaration prose = declared_by(declaring("float a = 5 // 1, 2 or 3 rings")).at(0);
    EXPECT_EQ(std::tuple(prose.minimum, prose.maximum, prose.help), std::tuple(0.0, 20.0, "1, 2 or 3 rings"));
}

TEST(Declarations, TheTimeMayBeLeftOut) {
    const auto code = parse_code("a.cu", "float4 filter(Sampler s, int x, int y, float gain = 1) {}");
    EXPECT_FALSE(code->signature.takes_time);
    EXPECT_TRUE(code->signature.writes_alpha);
    EXPECT_EQ(code->signature.declarations.size(), 1);
}

TEST(Declarations, FilesAsPeopleSaveThemAreAllTheSame) {
    const std::string clean = declaring("float a = -1, // -3 to 3: Up.\nint b = 2");
    for (const std::string ending : {"\r\n", "\r"}) {
        std::string saved = "\ufeff" + clean;
        replace_all(saved, "\n", ending);
        replace_all(saved, " ", "\u00a0");
        EXPECT_EQ(parse_code("a.cu", saved)->text, clean);
    }
    const Scratch scratch;
    const std::string wide = scratch.write("wide.cu", std::string("\xff\xfe/\0/\0", 6));
    EXPECT_THAT(refusal<Error>([&] { parse_filter("custom:file=" + wide); }), HasSubstr("save it as UTF-8"));
}

TEST(Declarations, AFaultNamesItsLineAndCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"", "a.cu: there is no function called filter"},
        {"\n__global__ void filter(uchar4* pixels) {}", "a.cu:2: filter must return a float3"},
        {"float3 filter(int x, int y) {}", "a.cu:1: the arguments must start as in"},
        {"float3 filter(Sampler s, int x, int y { return {}; }", "a.cu:1: the arguments of filter lack"},
        {declaring("float a"), "a.cu:2: a parameter needs a type, a name and a default"},
        {declaring("\nchar a = 1"), "a.cu:3: a parameter is a float, int, bool or float3, not 'char'"},
        {declaring("float a = 1.0f / 3"), "a.cu:2: the default of a must be a plain number"},
        {declaring("int a = 1.5"), "plain whole number"},
        {declaring("float a = 9 // 0 to 4"), "a = 9 needs a range that holds it"},
        {declaring("float3 a = {0, 2, 0}"), "each from 0 to 1"},
        {declaring("float feather = 1"), "already has a key called feather"},
        {declaring("int a = 1, int A = 1"), "two parameters are called a"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(refusal([code = parse_code("a.cu", text)] { code->check(); }), HasSubstr(message)) << text;
}

TEST(CustomText, DeclaredKeysMayComeBeforeTheFileAndReachTheOp) {
    const Scratch scratch;
    const std::string path =
        scratch.write("a.cu", declaring("float Gain = 1, // 0 to 4\nbool on = false, float3 c = {0, 0, 0}"));
    const Filter filter = parse_filter("custom:GAIN=2.5:c=#ff0033:file=" + path + ":on=yes:region=0,0,4,4");
    EXPECT_EQ(format_filter(filter), "custom:file=" + path + ":gain=2.5:on=true:c=#ff0033:region=0,0,4,4");
    const Custom op =
        lowered(parse_filter("custom:file=" + path + ":gain=2.5:on=yes:c=#ff0033"), std::chrono::milliseconds(1500));
    EXPECT_THAT(op.values, testing::ElementsAre(2.5F, 1, 1, 0, 0.2F));
    EXPECT_EQ(op.seconds, 1.5F);
    EXPECT_THAT(refusal([&] { parse_filter("custom:file=" + path + ":gain=5"); }), HasSubstr("from 0 to 4"));
    EXPECT_THAT(refusal([&] { parse_filter("custom:file=" + path + ":gian=1"); }), HasSubstr("did you mean 'gain'"));
    EXPECT_THAT(refusal<Error>([&] { parse_filter("custom:file=" + scratch.path("glow.cu")); }),
                HasSubstr("file=glow"));
}

TEST(CustomText, APresetMovesWithItsCodeAndLoadsWhileThatIsHalfWritten) {
    const Scratch scratch;
    const std::string path = scratch.write("code/a.cu", declaring("float gain = 1"));
    save_preset(scratch.path("a.preset"),
                {parse_filter("custom:gain=2:file=" + path), parse_filter("custom:file=glow")});
    EXPECT_EQ(read_text_file(scratch.path("a.preset")),
              "filterdeck preset 1\ncustom:file=code/a.cu:gain=2\ncustom:file=glow\n");
    EXPECT_EQ(load_preset(scratch.path("a.preset")).at(0).get<double>("gain"), 2);

    scratch.write("code/a.cu", declaring("float gain ="));
    const Chain broken = load_preset(scratch.path("a.preset"));
    EXPECT_THAT(refusal([&] { lowered(broken.at(0)); }), HasSubstr("a.cu:2: the default of gain"));
}

TEST(CustomText, NewCodeKeepsTheValuesThatWereChanged) {
    Filter filter(find_filter_type("custom"));
    set_code(filter, {"a.cu", parse_code("a.cu", declaring("float a = 1, float b = 1, float c = 1, float d = 1"))});
    filter["a"] = filter["c"] = filter["d"] = 3.0;
    set_code(filter,
             {"a.cu", parse_code("a.cu", declaring("int d = 1, float c = 1 /* 0 to 2 */, float b = 2, float a = 2"))});
    EXPECT_THAT(lowered(filter).values, testing::ElementsAre(1, 2, 2, 3));
}

}  // namespace
}  // namespace filterdeck::test
