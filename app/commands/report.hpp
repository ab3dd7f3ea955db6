#pragma once

#include <map>
#include <string>
#include <string_view>

namespace filterdeck {

/// Without the line breaks and terminal codes that a file's name or tags may hold.
std::string one_line(std::string_view text);

/// Writes one line to standard error, under the program's name.
void say(std::string_view message);

struct Stats {
    std::string backend{};
    std::string decoder{};
    std::string display = "none";
    long frames = 0;
    long dropped = 0;
    double fps = 0;
    std::map<std::string, double> more{};  ///< Further figures, by their JSON keys.
};

/// Writes JSON for `--stats`; nothing if `path` is empty.
void write_stats(const std::string& path, const Stats& stats);

}  // namespace filterdeck
