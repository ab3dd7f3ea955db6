#include "app/commands/report.hpp"

#include <algorithm>
#include <cstdio>

namespace filterdeck {

std::string one_line(std::string_view text) {
    std::string line(text);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return line;
}

void say(std::string_view message) {
    std::fprintf(stderr, "filterdeck: %s\n", one_line(message).c_str());
}

}  // namespace filterdeck
