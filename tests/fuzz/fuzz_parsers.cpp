// Gives each input to every parser. One may only refuse it, with one line, or give a value that reads back the same.

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "core/error.hpp"
#include "core/plan/planner.hpp"
#include "core/text/cube_file.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/kernel_text.hpp"
#include "core/text/preset.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

/// Runs `check` on the result of `parse`, unless that refuses the text.
template <class Parse, class Check>
void if_accepted(Parse parse, Check check) {
    std::optional<decltype(parse())> result;
    try {
        result = parse();
    } catch (const Error& error) {
        return require(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
    check(*result);
}

void check_kernel(const WrittenKernel& written) {
    for (const KernelStyle style : {KernelStyle::one_line, KernelStyle::plain, KernelStyle::numpy, KernelStyle::c}) {
        require(parse_kernel(format_kernel(written.kernel, style)).kernel == written.kernel);
    }
}

void check_chain(const Chain& chain) {
    for (Filter filter : chain) {
        filter.bypassed = false;
        require(parse_filter(format_filter(filter)) == filter);
    }
    if_accepted(
        [&] {
            return plan_chain({.size = {97, 53}}, chain, nullptr);
        },
        [](const Plan& plan) {
            for (const Step& step : plan.steps) {
                const Rect area = step.target.area;
                require(!area.empty() && intersect(area, plan.whole(step.target.image).area) == area);
            }
        });
}

void check_table(const Lut& lut) {
    const LutView view{lut.shape, lut.entries.data()};
    require(std::isfinite(view({0, 0, 0}).r) && std::isfinite(view({255, 255, 255}).b));
}

void fuzz(std::string_view text) {
    if_accepted([&] { return parse_kernel(text); }, check_kernel);
    if_accepted([&] { return parse_cube(text); }, check_table);
    // These would open whatever path the fuzzer made up.
    if (text.find('@') != text.npos || lowercase(text).find("lut") != std::string::npos) return;
    if_accepted([&] { return Chain{parse_filter(text)}; }, check_chain);
    if_accepted([&] { return parse_preset(text); }, check_chain);
}

}  // namespace
}  // namespace filterdeck

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    filterdeck::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
