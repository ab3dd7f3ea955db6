#include "ui/model/wording.hpp"

#include <fmt/core.h>

namespace filterdeck {

std::string clock_text(Time time, bool hundredths) {
    const long total = std::max(time, Time{}) / std::chrono::milliseconds(10);
    const long seconds = total / 100;
    const std::string whole = seconds >= 3600
                                  ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
                                  : fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return hundredths ? fmt::format("{}.{:02}", whole, total % 100) : whole;
}

std::string cost_text(double microseconds) {
    if (microseconds < 999.5) return fmt::format("{:.0f} µs", microseconds);
    return fmt::format("{:.{}f} ms", microseconds / 1000, microseconds < 99'950 ? 1 : 0);
}

std::string size_text(Size size) {
    return fmt::format("{} × {}", size.width, size.height);
}

std::string number_text(double number, int digits) {
    return fmt::format("{:.{}g}", number == 0 ? 0.0 : number, digits);
}

}  // namespace filterdeck
