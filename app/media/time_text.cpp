#include "app/media/time_text.hpp"

#include <cmath>

#include "core/text/scan.hpp"

namespace filterdeck {

std::optional<Time> parse_time(const std::string& text) {
    constexpr double most_seconds = 1e9;
    std::string_view rest = trim(text);
    if (rest.ends_with('s')) rest.remove_suffix(1);
    const std::vector<std::string_view> parts = split(rest, ":");
    if (parts.empty() || parts.size() > 3 || rest.starts_with(':') || rest.ends_with(':')) return std::nullopt;
    double seconds = 0;
    for (const std::string_view part : parts) {
        const std::optional<double> number = parse_number(part);
        if (!number || *number < 0) return std::nullopt;
        seconds = 60 * seconds + *number;
    }
    return seconds <= most_seconds ? std::optional(Time(std::llround(seconds * 1e9))) : std::nullopt;
}

}  // namespace filterdeck
