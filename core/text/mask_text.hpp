#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/mask_settings.hpp"
#include "core/parameter.hpp"

// The keys that every filter that keeps the size takes. The readers throw a UsageError that gives the cause.
namespace filterdeck {

inline constexpr std::size_t max_regions = 256;

/// A mask's `key=value`.
using MaskSetting = std::pair<std::string, std::string>;

std::span<const std::string_view> mask_keys();

/// The declarations of `faces`, `shape`, `feather` and `invert`.
const Parameter& mask_parameter(std::string_view key);

/// The keys may come in any order.
MaskSettings parse_mask(std::span<const MaskSetting> settings);

/// `:key=value` for all that differs from the default.
std::string format_mask(const MaskSettings& mask);

/// Reads `X,Y,W,H`, each in pixels or with `%`, or key frames as `X,Y,W,H@TIME/X,Y,W,H@TIME`. The name of a shape and
/// a colon may come first; `usual` is the shape without one.
Region parse_region(std::string_view text, Shape usual = Shape::rectangle);
std::string format_region(const Region& region, Shape usual = Shape::rectangle);
std::string format_place(const Place& place);

/// Reads the value of `from` or `to`.
Time parse_mask_time(std::string_view key, std::string_view text);

/// Throws if the mask ends before it starts.
void check_time_range(const MaskSettings& mask);

}  // namespace filterdeck
