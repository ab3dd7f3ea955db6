#include "core/text/color_text.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdint>
#include <utility>

#include "core/text/scan.hpp"

namespace filterdeck {

std::optional<Rgba> parse_color(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> names[] = {
        {"black", "#000"},           {"white", "#fff"}, {"gray", "#808080"}, {"grey", "#808080"}, {"red", "#f00"},
        {"green", "#0f0"},           {"blue", "#00f"},  {"yellow", "#ff0"},  {"cyan", "#0ff"},    {"magenta", "#f0f"},
        {"transparent", "#00000000"}};
    std::string hex = lowercase(text);
    for (const auto& [name, value] : names) {
        if (hex == name) hex = value;
    }
    if (!hex.starts_with('#')) return std::nullopt;
    if (hex.size() == 4) hex = {'#', hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]};
    if (hex.size() == 7) hex += "ff";

    std::uint32_t bits = 0;
    const char* end = hex.data() + hex.size();
    if (hex.size() != 9 || std::from_chars(hex.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
    const auto channel = [bits](int shift) { return static_cast<float>((bits >> shift) & 255); };
    return Rgba{{channel(24), channel(16), channel(8)}, channel(0)};
}

std::string format_color(Rgba color) {
    const auto digits = [](float level) { return fmt::format("{:02x}", static_cast<int>(quantize(level))); };
    const auto [red, green, blue] = color.color;
    return '#' + digits(red) + digits(green) + digits(blue) + (color.alpha < 255 ? digits(color.alpha) : "");
}

bool is_meant_as_color(std::string_view text) {
    return text.starts_with('#') && text.find('.') == text.npos;
}

}  // namespace filterdeck
