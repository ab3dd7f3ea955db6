#include "core/text/time_text.hpp"

#include <fmt/core.h>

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

std::string format_time(Time time) {
    constexpr Time::rep second = 1'000'000'000;
    std::string text = fmt::format("{}.{:09}", time.count() / second, time.count() % second);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

}  // namespace filterdeck
