#pragma once

#include <string>

#include "core/frame.hpp"

namespace filterdeck {

/// Such as "1:02.50"; with hours if there are any.
std::string clock_text(Time time, bool hundredths = true);

/// Such as "38 µs" or "4.2 ms".
std::string cost_text(double microseconds);

/// Such as "1920 × 1080".
std::string size_text(Size size);

/// The number to at most `digits` significant digits, and fewer where it needs no more.
std::string number_text(double number, int digits = 6);

}  // namespace filterdeck
