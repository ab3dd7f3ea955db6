#pragma once

#include <optional>
#include <string_view>

#include "core/pixel/color.hpp"

namespace filterdeck {

/// Reads #rgb, #rrggbb, #rrggbbaa or a common name such as `white`; nothing for any other text.
std::optional<Rgba> parse_color(std::string_view text);

}  // namespace filterdeck
