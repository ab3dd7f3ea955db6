#include "core/live/camera_mode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

constexpr long full_hd_pixels = 1920L * 1080;
constexpr double smooth_rate = 29.9;  // NTSC's 29.97 counts as 30.

// In the order of CameraFormat.
constexpr std::string_view format_names[] = {"YUYV", "NV12", "UYVY", "YUV420", "RGB", "BGR", "MJPEG", "GRAY"};
constexpr std::string_view other_format_names[] = {"yuy2 yuyv422", "",           "uyvy422",   "yu12 i420 yuv420p",
                                                   "rgb3 rgb24",   "bgr3 bgr24", "mjpg jpeg", "grey"};

long pixels_in(Size size) {
    return static_cast<long>(size.width) * size.height;
}

/// Greater is better.
auto merit(const CameraMode& mode, const ModeWish& wish) {
    const bool fits = pixels_in(mode.size) <= full_hd_pixels;
    return std::tuple(mode.format != CameraFormat::gray, fits, std::min(mode.frame_rate, smooth_rate),
                      fits ? pixels_in(mode.size) : -pixels_in(mode.size),
                      -std::abs(mode.frame_rate - wish.frame_rate.value_or(30)), -static_cast<int>(mode.format));
}

/// By falling `rank`.
template <class Value, class Rank>
std::vector<Value> values_of(std::span<const CameraMode> modes, const ModeWish& wish, Value CameraMode::*member,
                             Rank rank) {
    std::vector<Value> values;
    for (const CameraMode& mode : modes) {
        const Value& value = mode.*member;
        if (!wish.allows(mode) || std::count(values.begin(), values.end(), value) > 0) continue;
        values.insert(std::find_if(values.begin(), values.end(), [&](Value old) { return rank(old) < rank(value); }),
                      value);
    }
    return values;
}

std::string dimensions(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

template <class Value, class Word>
std::string alternatives(const std::vector<Value>& values, Word word) {
    std::vector<std::string> words(values.size());
    std::transform(values.begin(), values.end(), words.begin(), word);
    return list_alternatives(std::vector<std::string_view>(words.begin(), words.end()));
}

/// Names the first part of the wish that cannot be had, and what can.
std::string refusal(std::span<const CameraMode> modes, const ModeWish& wish) {
    if (sizes_of(modes, {wish.format}).empty()) {
        return fmt::format("no {}, only {}", format_text(*wish.format), alternatives(formats_of(modes), format_text));
    }
    const std::string in_format = wish.format ? " in " + format_text(*wish.format) : "";
    const std::vector<double> rates = rates_of(modes, {wish.format, wish.size});
    if (rates.empty()) {
        return fmt::format("no {}{}, only {}", dimensions(*wish.size), in_format,
                           alternatives(sizes_of(modes, {wish.format}), dimensions));
    }
    return fmt::format("no {:.4g} fps{}{}, only {}", *wish.frame_rate, wish.size ? " at " + dimensions(*wish.size) : "",
                       in_format, alternatives(rates, [](double rate) { return fmt::format("{:.4g}", rate); }));
}

}  // namespace

bool ModeWish::allows(const CameraMode& mode) const {
    const double rate = frame_rate.value_or(mode.frame_rate);
    return format.value_or(mode.format) == mode.format && size.value_or(mode.size) == mode.size &&
           std::abs(rate - mode.frame_rate) <= 0.01 * rate;
}

CameraFormat parse_camera_format(std::string_view text) {
    const std::string wanted = lowercase(trim(text));
    for (std::size_t index = 0; index < std::size(format_names); ++index) {
        const std::vector<std::string_view> others = split(other_format_names[index], " ");
        if (wanted == lowercase(format_names[index]) || std::count(others.begin(), others.end(), wanted) > 0) {
            return static_cast<CameraFormat>(index);
        }
    }
    throw UsageError(fmt::format("a camera's format is {}, not {}", list_alternatives(format_names), excerpt(text)));
}

std::string format_text(CameraFormat format) {
    return std::string(format_names[static_cast<int>(format)]);
}

std::string mode_text(const CameraMode& mode) {
    return fmt::format("{} at {:.4g} fps in {}", dimensions(mode.size), mode.frame_rate, format_text(mode.format));
}

CameraMode choose_mode(std::span<const CameraMode> modes, const ModeWish& wish, std::string_view camera) {
    if (modes.empty()) throw Error(fmt::format("{} has no modes", camera));
    const CameraMode* best = nullptr;
    for (const CameraMode& mode : modes) {
        if (wish.allows(mode) && (!best || merit(mode, wish) > merit(*best, wish))) best = &mode;
    }
    if (!best) throw UsageError(fmt::format("{} has {}", camera, refusal(modes, wish)));
    return *best;
}

std::vector<Size> sizes_of(std::span<const CameraMode> modes, const ModeWish& wish) {
    return values_of(modes, wish, &CameraMode::size, pixels_in);
}

std::vector<double> rates_of(std::span<const CameraMode> modes, const ModeWish& wish) {
    return values_of(modes, wish, &CameraMode::frame_rate, [](double rate) { return rate; });
}

std::vector<CameraFormat> formats_of(std::span<const CameraMode> modes, const ModeWish& wish) {
    return values_of(modes, wish, &CameraMode::format, [](CameraFormat format) { return -static_cast<int>(format); });
}

}  // namespace filterdeck
