#include <fmt/core.h>

#include "core/filter.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

std::string reference() {
    std::string text;
    for (const FilterType* type : filter_types()) {
        text +=
            fmt::format("\n### {}\n\n{}{}\n", type->name, type->summary, type->keeps_size ? "" : " Takes no region.");
        if (!type->parameters.empty()) text += "\n| Parameter | Values | Default | Meaning |\n|---|---|---|---|\n";
        for (const Parameter& parameter : type->parameters) {
            const std::string value = format_value(parameter.default_value);
            text += fmt::format("| `{}` | {} | {} | {} |\n", parameter.name, describe_values(parameter),
                                value.empty() ? "unset" : '`' + value + '`', parameter.help);
        }
    }
    return text;
}

TEST(ReferencePage, MatchesTheDeclarations) {
    const std::string path = FILTERDECK_SOURCE_DIR "/docs/filters.md";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "the source tree is not here";
    const std::string page = read_text_file(path);
    const std::string_view marker = "<!-- The rest is written by the build target filter-reference. -->\n";
    ASSERT_THAT(page, HasSubstr(marker));
    const std::string current = page.substr(0, page.find(marker) + marker.size()) + reference();
    if (std::getenv("FILTERDECK_WRITE_REFERENCE")) write_text_file(path, current);
    EXPECT_TRUE(read_text_file(path) == current) << "run: cmake --build build --target filter-reference";
}

}  // namespace
}  // namespace filterdeck::test
