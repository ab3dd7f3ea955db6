#include "core/text/filter_text.hpp"

#include <fmt/core.h>

#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

std::string filter_refusal(const std::string& text) {
    return refusal([&] { parse_filter(text); });
}

TEST(FilterText, SplitsOnlyAtAColonThatAKeyFollows) {
    const Filter filter = parse_filter("composite:background=camera:0:opacity=0.5");
    EXPECT_EQ(filter.get<std::string>("background"), "camera:0");
    EXPECT_EQ(filter.get<double>("opacity"), 0.5);
    EXPECT_EQ(parse_filter("convolve:kernel=3x1: 1,2,3:abs=true").get<Kernel>("kernel"), (Kernel{3, 1, {1, 2, 3}}));
}

TEST(FilterText, QuotesKeepAValueWhole) {
    const auto background = [](const std::string& value) {
        return parse_filter("composite:background=" + value + ":blur=1").get<std::string>("background");
    };
    EXPECT_EQ(background("'a:b=c.png'"), "a:b=c.png");
    EXPECT_EQ(background(R"("say ""hi"" \ .png")"), R"(say "hi" \ .png)");
    EXPECT_EQ(background("'@home.png'"), "@home.png");
    EXPECT_EQ(background("it's.png"), "it's.png");
}

TEST(FilterText, IgnoresLetterCaseAndSpaces) {
    EXPECT_EQ(format_filter(parse_filter(" Box-Blur : Radius = 7.0 : BORDER=Wrap ")), "box-blur:radius=7:border=wrap");
    EXPECT_EQ(format_filter(parse_filter("warp:angle=\u221230:transparent=Yes")), "warp:angle=-30:transparent=true");
}

TEST(FilterText, ColoursAreReadAsPeopleWriteThem) {
    for (const std::string color : {"#00FF00", "#0f0", "Green", "00ff00", "0x00FF00"})
        EXPECT_EQ(format_filter(parse_filter("chroma-key:color=" + color)), "chroma-key:color=#00ff00");
    EXPECT_EQ(format_filter(parse_filter("chroma-key:color=Auto")), "chroma-key");
    EXPECT_THAT(filter_refusal("chroma-key:color=gren"), HasSubstr("a colour such as #00b140 or white, or auto"));
    EXPECT_THAT(filter_refusal("fill:color=auto"), HasSubstr("not 'auto'"));
}

TEST(FilterText, ReadsAValueFromAFile) {
    const Scratch scratch;
    scratch.write("my kernel.txt", "1 2\n3 4\n");
    scratch.write("radius", "9\r\n");
    for (const std::string value : {"@my kernel.txt", "@'my kernel.txt'", "'@my kernel.txt'"}) {
        EXPECT_EQ(format_filter(parse_filter("convolve:kernel=" + value, scratch.path(""))),
                  "convolve:kernel=[1 2; 3 4]");
    }
    EXPECT_EQ(parse_filter("box-blur:radius=@" + scratch.path("radius")).get<int>("radius"), 9);
    EXPECT_THAT(refusal<Error>([&] { parse_filter("convolve:kernel=@" + scratch.path("none")); }),
                HasSubstr("none: No such file"));
}

TEST(FilterText, RegionsRepeat) {
    const Filter filter = parse_filter("invert:region=1,2,3,4:region=-5%, 10%, 50.5%, 8");
    EXPECT_EQ(filter.mask.regions, (std::vector{Region{{Place{{1}, {2}, {3}, {4}}}},
                                                Region{{Place{{-5, true}, {10, true}, {50.5, true}, {8}}}}}));
}

TEST(FilterText, ErrorsNameTheCause) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"box-blr", "did you mean 'box-blur'?"},
        {"gauss", "did you mean 'gaussian-blur'?"},
        {"", "no filter ''"},
        {"box-blur:raduis=3", "box-blur: there is no parameter 'raduis'; did you mean 'radius'?"},
        {"invert:regoin=1,1,1,1", "did you mean 'region'?"},
        {"box-blur:5", "expected :key=value, not ':5'"},
        {"box-blur=5", "expected :key=value"},
        {"box-blur:radius=1:radius=2", "radius is given twice"},
        {"box-blur:radius=2.5", "a whole number from 0 to 255, not '2.5'"},
        {"box-blur:radius=", "from 0 to 255"},
        {"box-blur:border=mirror", "replicate, reflect, wrap or constant"},
        {"warp:matrix=1,0,0,1", "6 or 9 numbers"},
        {"warp:matrix=1,0,,0,0,1,0", "6 or 9 numbers"},
        {"warp:matrix=1,0,0,0,1,x", "6 or 9 numbers"},
        {"composite:background=#12", "a colour such as"},
        {"composite:background='a.png", "not closed"},
        {"invert:region=1,2,3", "X,Y,W,H"},
        {"invert:region=1,,2,3,4", "X,Y,W,H"},
        {"invert:region=1,2,0,4", "above 0"},
        {"resize:region=1,1,1,1", "no region"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(filter_refusal(text), HasSubstr(message)) << text;
}

TEST(FilterText, EveryDeclaredRangeHolds) {
    for (const FilterType* type : filter_types()) {
        for (const Parameter& parameter : type->parameters) {
            if (parameter.type != ParameterType::integer && parameter.type != ParameterType::number) continue;
            const std::string start = fmt::format("{}:{}=", type->name, parameter.name);
            SCOPED_TRACE(start);
            for (const double valid : {parameter.minimum, parameter.maximum}) {
                const std::string text = fmt::format("{}", valid);
                EXPECT_EQ(format_value(parse_filter(start + text)[parameter.name]), text);
            }
            for (const std::string& invalid :
                 {fmt::format("{}", parameter.minimum - 1), fmt::format("{}", parameter.maximum + 1),
                  std::string("nan"), std::string("1e99"), std::string("3px")}) {
                EXPECT_THAT(filter_refusal(start + invalid),
                            HasSubstr(fmt::format("from {} to {}", parameter.minimum, parameter.maximum)));
            }
        }
    }
}

TEST(FilterText, EveryDeclarationIsWholeAndItsDefaultValid) {
    for (const FilterType* type : filter_types()) {
        EXPECT_EQ(format_filter(Filter(*type)), type->name);
        EXPECT_TRUE(type->summary.ends_with('.')) << type->name;
        for (const Parameter& parameter : type->parameters) {
            SCOPED_TRACE(fmt::format("{}:{}", type->name, parameter.name));
            EXPECT_TRUE(parameter.help.ends_with('.'));
            if (std::holds_alternative<std::monostate>(parameter.default_value)) {
                EXPECT_THAT(std::string(parameter.help), HasSubstr("Unset"));
            } else {
                EXPECT_TRUE(parse_value(parameter, format_value(parameter.default_value)) == parameter.default_value);
            }
        }
    }
}

TEST(FilterText, ArgumentsAreQuotedForAShell) {
    Chain chain = {parse_filter("box-blur:radius=3"), parse_filter("invert"), parse_filter("convolve:kernel=1 2"),
                   parse_filter("composite:background=it's $HOME.png")};
    chain[1].bypassed = true;
    EXPECT_EQ(format_arguments(chain),
              R"(-f box-blur:radius=3 -f 'convolve:kernel=[1 2]' -f 'composite:background=it'\''s $HOME.png')");
}

}  // namespace
}  // namespace filterdeck::test
