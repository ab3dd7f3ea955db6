#pragma once

#include <memory>
#include <span>

#include "core/frame.hpp"

namespace filterdeck {

/// An audio device that plays interleaved stereo. One thread uses it.
class Speaker {
public:
    static constexpr int channels = 2;

    virtual ~Speaker() = default;

    virtual int sample_rate() const = 0;

    /// Waits for room, and gives how long it will be until the last of `samples` is heard. Throws an Error if the
    /// device has gone.
    virtual Time write(std::span<const float> samples) = 0;

    /// Falls silent at once, until the next write().
    virtual void stop() = 0;
};

/// The default device; null if there is none.
std::unique_ptr<Speaker> open_default_speaker();

}  // namespace filterdeck
