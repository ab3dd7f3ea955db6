#include "app/commands/progress_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <string>
#include <utility>

namespace filterdeck {
namespace {

constexpr int bar_cells = 24;

}  // namespace

void ProgressLine::show(std::string_view words, double fraction, double seconds) {
    if (isatty(STDERR_FILENO) == 0) return;
    std::string line(words);
    if (fraction > 0) {
        const long left = std::lround(seconds * (1 - fraction) / fraction);
        line = fmt::format("[{:<{}}] {:3.0f}%  {}, {}:{:02} left",
                           std::string(static_cast<std::size_t>(fraction * bar_cells), '#'), bar_cells, 100 * fraction,
                           words, left / 60, left % 60);
    }
    // With wrapping off, a narrow terminal cuts the line instead of scrolling.
    std::fprintf(stderr, "\r\033[?7l%s\033[K\033[?7h", line.c_str());
    drawn_ = true;
}

void ProgressLine::clear() {
    if (std::exchange(drawn_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace filterdeck
