#pragma once

#include <optional>
#include <string>

#include "core/frame.hpp"

namespace filterdeck {

/// Reads seconds, MM:SS or HH:MM:SS, each with any fraction. Nothing for other text, or a negative time.
std::optional<Time> parse_time(const std::string& text);

/// Seconds, with the digits that parse_time needs to give the same time.
std::string format_time(Time time);

}  // namespace filterdeck
