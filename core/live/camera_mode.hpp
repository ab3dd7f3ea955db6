#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

namespace filterdeck {

/// From the most wanted to the least: those without loss or decoding first, those without colour last.
enum class CameraFormat : std::uint8_t { yuyv, nv12, uyvy, yuv420, rgb, bgr, mjpeg, gray };

/// By our name for it, V4L2's or FFmpeg's, in either case. Throws a UsageError that lists ours.
CameraFormat parse_camera_format(std::string_view text);

struct CameraMode {
    CameraFormat format = CameraFormat::yuyv;
    Size size{};
    double frame_rate = 0;
    bool operator==(const CameraMode&) const = default;
};

/// What the user asked of a camera's mode.
struct ModeWish {
    std::optional<CameraFormat> format{};
    std::optional<Size> size{};
    std::optional<double> frame_rate{};
    bool operator==(const ModeWish&) const = default;

    bool allows(const CameraMode& mode) const;
};

/// Such as "MJPEG".
std::string format_text(CameraFormat format);

/// Such as "1920x1080 at 30 fps in MJPEG".
std::string mode_text(const CameraMode& mode);

/// Of the modes that `wish` allows, the largest up to 1080p that reaches 30 fps; else the fastest up to 1080p; else
/// the smallest. Throws a UsageError that names `camera` and what it has, if the wish allows none.
CameraMode choose_mode(std::span<const CameraMode> modes, const ModeWish& wish, std::string_view camera);

/// Each value once, among the modes that `wish` allows: the largest, the fastest or the most wanted first.
std::vector<Size> sizes_of(std::span<const CameraMode> modes, const ModeWish& wish = {});
std::vector<double> rates_of(std::span<const CameraMode> modes, const ModeWish& wish = {});
std::vector<CameraFormat> formats_of(std::span<const CameraMode> modes, const ModeWish& wish = {});

}  // namespace filterdeck
