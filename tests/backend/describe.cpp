#include "tests/backend/describe.hpp"

#include <fmt/core.h>

#include "core/overloaded.hpp"

namespace filterdeck::test {
namespace {

template <class Enum>
const char* named(Enum value, std::initializer_list<const char*> names) {
    return names.begin()[static_cast<std::size_t>(value)];
}

const char* text(Border border) {
    return named(border, {"replicate", "reflect", "wrap", "constant"});
}

const char* text(Interpolation method) {
    return named(method, {"nearest", "linear", "cubic", "area", "lanczos"});
}

std::string text(Finish finish) {
    return fmt::format("abs={} bias={}", finish.absolute, finish.bias);
}

template <class Numbers>
std::string listed(const Numbers& numbers) {
    constexpr std::size_t most = 9;
    std::string list;
    for (std::size_t at = 0; at < std::min(numbers.size(), most); ++at) list += fmt::format(" {:.6g}", numbers[at]);
    return "[" + list + (numbers.size() > most ? " ...]" : " ]");
}

std::string text(const PixelProgram& op) {
    const Overloaded step_text{
        [](const Swizzle& step) { return fmt::format("swizzle({}{}{})", step.from[0], step.from[1], step.from[2]); },
        [](const Recolor& step) { return fmt::format("recolor(^{:.3g})", step.exponent); },
        [](const Threshold& step) { return fmt::format("threshold({})", step.level); },
        [](const LookUp& step) {
            return fmt::format("lut({}D {})", step.table->shape.cube ? 3 : 1, step.table->shape.side);
        }};
    std::string steps = fmt::format("PixelProgram of {}:", op.steps.size());
    for (const PixelStep& step : op.steps) steps += " " + std::visit(step_text, step);
    return steps;
}

std::string text(const Fill& op) {
    return fmt::format("Fill {},{},{},{}", op.color.color.r, op.color.color.g, op.color.color.b, op.color.alpha);
}

std::string text(const Ramp& op) {
    return fmt::format("Ramp center={},{} circle={} normal={},{} inner={} outer={}", op.center_x, op.center_y,
                       op.circle, op.normal_x, op.normal_y, op.inner, op.outer);
}

std::string text(const Composite& op) {
    return fmt::format("Composite channels={:d}{:d}{:d} opacity={}", op.channels[0], op.channels[1], op.channels[2],
                       op.opacity);
}

std::string text(const Blend& op) {
    return fmt::format("Blend covered={} clear={} feather={}", op.stencil->covered.size(), op.stencil->clear.size(),
                       op.stencil->feather);
}

std::string text(const FindScreen& /*op*/) {
    return "FindScreen";
}

std::string text(const ChromaKey& op) {
    return fmt::format("ChromaKey tolerance={} softness={} spill={}", op.tolerance, op.softness, op.spill);
}

std::string text(const Difference& op) {
    return fmt::format("Difference tolerance={} softness={} shadows={}", op.tolerance, op.softness, op.shadows);
}

std::string text(const Cut& op) {
    return fmt::format("Cut by_alpha={} clear={} solid={}", op.by_alpha, op.clear, op.solid);
}

std::string text(const Underlay& op) {
    return fmt::format("Underlay solid={}", op.solid);
}

std::string text(const WindowMean& op) {
    return fmt::format("WindowMean {}x{} {}", op.window.width, op.window.height, text(op.border));
}

std::string text(const Convolve& op) {
    return fmt::format("Convolve {}x{} {} {} {} by_alpha={}", op.kernel.width, op.kernel.height,
                       listed(op.kernel.weights), text(op.border), text(op.finish), weights_by_alpha(op));
}

std::string text(const Separable& op) {
    return fmt::format("Separable {}x{} row={} column={} center={} {} {} by_alpha={}", op.row.size(), op.column.size(),
                       listed(op.row), listed(op.column), op.center, text(op.border), text(op.finish),
                       weights_by_alpha(op));
}

std::string text(const Gradient& op) {
    return fmt::format("Gradient gain={} {}", op.gain, text(op.border));
}

std::string text(const Median& op) {
    return fmt::format("Median radius={}", op.radius);
}

std::string text(const Extreme& op) {
    return fmt::format("Extreme radius={} greatest={}", op.radius, op.greatest);
}

std::string text(const Bilateral& op) {
    return fmt::format("Bilateral radius={} color={} space={}", op.radius, op.sigma_color, op.sigma_space);
}

std::string text(const Pixelate& op) {
    return fmt::format("Pixelate cell={}", op.cell);
}

std::string text(const VariableBlur& op) {
    return fmt::format("VariableBlur radius={}", op.radius);
}

std::string text(const Resize& op) {
    return fmt::format("Resize {}", text(op.method));
}

std::string text(const Warp& op) {
    return fmt::format("Warp {} {} {}", listed(op.to_source), text(op.method), text(op.border));
}

std::string text(const Custom& op) {
    return fmt::format("Custom seconds={}", op.seconds);
}

std::string text(const Orient& op) {
    return fmt::format("Orient transpose={} flip_x={} flip_y={}", op.transpose, op.flip_x, op.flip_y);
}

}  // namespace

std::string describe_op(const Op& op) {
    return std::visit([](const auto& chosen) { return text(chosen); }, op);
}

std::string describe_frame(const Frame& frame) {
    return fmt::format("{} {}x{} {} {} {}", name_of(frame.format), frame.size.width, frame.size.height,
                       named(frame.color.matrix, {"bt601", "bt709", "bt2020"}),
                       frame.color.full_range ? "full" : "limited", named(frame.color.transfer, {"sdr", "pq", "hlg"}));
}

const char* name_of(Content content) {
    return named(content, {"noise", "patches", "extremes", "sparse", "white"});
}

const char* name_of(PixelFormat format) {
    return named(format, {"nv12", "yuv420p", "yuv422p", "yuv444p", "yuva420p", "yuyv", "p010", "yuv420p10", "yuv422p10",
                          "yuv444p10", "gray", "rgb", "bgr", "rgbx", "rgba", "bgra"});
}

}  // namespace filterdeck::test
