#pragma once

#include <chrono>
#include <memory>
#include <vector>

namespace filterdeck {

/// An audio device that has been listening since it was opened. One thread uses it.
class Microphone {
public:
    /// One channel.
    struct Heard {
        std::vector<float> samples{};
        std::chrono::steady_clock::time_point end{};  ///< When the last of them sounded.
    };

    virtual ~Microphone() = default;

    virtual int sample_rate() const = 0;

    /// What has come since the last call. Never waits.
    virtual Heard take() = 0;
};

/// Throws an Error if there is none.
std::unique_ptr<Microphone> open_default_microphone();

}  // namespace filterdeck
