#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/pixel/color.hpp"

namespace filterdeck {

/// Reads #rgb, #rrggbb, #rrggbbaa or a common name such as `white`; nothing for any other text.
std::optional<Rgba> parse_color(std::string_view text);

/// #rrggbb, or #rrggbbaa if it is not opaque.
std::string format_color(Rgba color);

/// Whether the text starts like a colour and is no file's name, so that a mistake in it can be named.
bool is_meant_as_color(std::string_view text);

}  // namespace filterdeck
