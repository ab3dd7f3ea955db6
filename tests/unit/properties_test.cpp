#include <rapidcheck.h>

#include "core/filters/convolve.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/preset.hpp"
#include "tests/unit/helpers.hpp"

namespace filterdeck::test {
namespace {

int any_int(int least, int greatest) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, greatest + 1));
}

std::string any_of(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[any_int(0, static_cast<int>(choices.size()) - 1)]);
}

Kernel any_kernel() {
    Kernel kernel{any_int(1, 9), any_int(1, 5), {}};
    const float unit = any_int(0, 1) == 0 ? 1 : std::pow(3.0F, static_cast<float>(any_int(-20, 20)));
    for (int cell = 0; cell < kernel.width * kernel.height; ++cell)
        kernel.weights.push_back(static_cast<float>(any_int(-99, 99)) * unit);
    return kernel;
}

Value any_value(const Parameter& parameter) {
    const double number = std::lerp(parameter.minimum, parameter.maximum, any_int(0, 997) / 997.0);
    std::string name;
    switch (parameter.type) {
        case ParameterType::flag: return any_int(0, 1) == 1;
        case ParameterType::integer: return static_cast<int>(number);
        case ParameterType::number: return number;
        case ParameterType::choice:
            return std::string(parameter.choices[any_int(1, static_cast<int>(parameter.choices.size())) - 1]);
        case ParameterType::numbers: return std::vector<double>(parameter.counts.back(), any_int(-999, 999) / 7.0);
        case ParameterType::color: {
            const auto level = [] { return static_cast<float>(any_int(0, 255)); };
            return Rgba{{level(), level(), level()}, level()};
        }
        case ParameterType::kernel: return any_kernel();
        case ParameterType::picture:
            for (int pieces = any_int(1, 5); pieces > 0; --pieces)
                name += any_of({"a", ":", "b=", "'", "\"", " ", "@", "\\", "\u00e9", "%", "#."});
            return name;
        case ParameterType::lut:
        case ParameterType::code: break;
    }
    return parameter.default_value;
}

Region any_region() {
    const auto length = [](int least) { return Length{any_int(least, 999) / 4.0, any_int(0, 1) == 1}; };
    Region region{.shape = static_cast<Shape>(any_int(0, 1))};
    const int keys = any_int(0, 3);
    for (Time time{}; std::ssize(region.places) < std::max(keys, 1); time += Time(any_int(1, 2'000'000'000)))
        region.places.push_back(
            {length(-99), length(-99), length(1), length(1), keys > 0 ? std::optional(time) : std::nullopt});
    return region;
}

MaskSettings any_mask() {
    const auto sometimes = [] { return any_int(0, 2) == 0; };
    MaskSettings mask{.faces = sometimes(),
                      .shape = static_cast<Shape>(any_int(0, 1)),
                      .feather = any_int(0, 3),
                      .invert = sometimes()};
    while (sometimes()) mask.regions.push_back(any_region());
    while (sometimes()) mask.clear.push_back(any_region());
    while (sometimes()) mask.clear_faces.push_back({any_int(0, 999) / 7.0, 5, Time(any_int(0, 99999))});
    if (sometimes()) mask.from = Time(any_int(0, 999));
    if (sometimes()) mask.to = std::chrono::milliseconds(any_int(1, 9'999'999));
    return mask;
}

Filter any_filter() {
    Filter filter(*filter_types()[any_int(1, static_cast<int>(filter_types().size())) - 1]);
    for (const Parameter& parameter : filter.type->parameters) {
        if (any_int(0, 2) > 0) filter[parameter.name] = any_value(parameter);
    }
    if (filter.type->keeps_size) filter.mask = any_mask();
    filter.bypassed = any_int(0, 3) == 0;
    return filter;
}

TEST(Properties, AWrittenKernelReadsBack) {
    EXPECT_TRUE(rc::check([] {
        const Kernel kernel = any_kernel();
        const auto style = static_cast<KernelStyle>(any_int(0, 3));
        const auto divisor = any_int(0, 1) == 0 ? std::nullopt : std::optional(std::ldexp(1, any_int(-3, 8)));
        const std::string text = format_kernel(kernel, style, divisor);
        RC_LOG() << text;
        RC_ASSERT((parse_kernel(text).divided() == WrittenKernel{kernel, divisor}.divided()));
    }));
}

/// Rows of a kernel of whole weights, at least 2 x 2, with the same separators throughout.
std::string any_layout(const Kernel& kernel, int spoiled_cell = -1) {
    const std::string between_cells = any_of({" ", "   ", ", ", "\t", ";", "\u00a0", " | "});
    const std::string between_rows = any_of({"\n", "\r\n", "\r", " \n\n", " # note\n"});
    std::string text = any_of({"", "\ufeff", "\n", "My kernel\n", "# 1 2 3\n"});
    for (int cell = 0; cell < std::ssize(kernel.weights); ++cell) {
        text += cell == spoiled_cell ? any_of({"O", "l", "1.2.3", "nan", "5%", "--1", "1/0", "?"})
                                     : std::to_string(static_cast<int>(kernel.weights[cell]));
        text += (cell + 1) % kernel.width == 0 ? between_rows : between_cells;
    }
    return text;
}

Kernel any_whole_kernel() {
    Kernel kernel{any_int(2, 7), any_int(2, 5), {}};
    for (int cell = 0; cell < kernel.width * kernel.height; ++cell)
        kernel.weights.push_back(static_cast<float>(any_int(-9, 9)));
    return kernel;
}

TEST(Properties, SeparatorsAndTitlesDoNotChangeAKernel) {
    EXPECT_TRUE(rc::check([] {
        const Kernel kernel = any_whole_kernel();
        const std::string text = any_layout(kernel);
        RC_LOG() << text;
        RC_ASSERT(parse_kernel(text).kernel == kernel);
    }));
}

TEST(Properties, OneSpoiledCellIsRefusedAtItsPlace) {
    EXPECT_TRUE(rc::check([] {
        const Kernel kernel = any_whole_kernel();
        const int cell = any_int(0, kernel.width * kernel.height - 1);
        const std::string text = any_layout(kernel, cell);
        RC_LOG() << text;
        const std::string place =
            "row " + std::to_string(cell / kernel.width + 1) + ", column " + std::to_string(cell % kernel.width + 1);
        RC_ASSERT(refusal([&] { parse_kernel(text); }).starts_with(place));
    }));
}

TEST(Properties, AWrittenChainReadsBack) {
    EXPECT_TRUE(rc::check([] {
        Chain chain;
        for (int count = any_int(0, 8); count > 0; --count) chain.push_back(any_filter());
        const std::string text = format_preset(chain);
        RC_LOG() << text;
        RC_ASSERT(parse_preset(text) == chain);
    }));
}

}  // namespace
}  // namespace filterdeck::test
