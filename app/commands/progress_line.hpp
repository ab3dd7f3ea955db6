#pragma once

#include <chrono>
#include <string_view>

namespace filterdeck {

/// A line of standard error that is drawn over and over, if that is a terminal. It leaves nothing behind.
class ProgressLine {
public:
    static constexpr std::chrono::milliseconds refresh{100};

    ProgressLine() = default;
    ~ProgressLine() { clear(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// With a bar and the time left, if some `fraction` has been done in `seconds`.
    void show(std::string_view words, double fraction, double seconds);

    /// Makes way for a message.
    void clear();

private:
    bool drawn_ = false;
};

}  // namespace filterdeck
