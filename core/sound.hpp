#pragma once

#include <optional>

#include "core/frame.hpp"

namespace filterdeck {

/// A source's sound on the default audio device. One thread uses it.
class Sound {
public:
    virtual ~Sound() = default;

    /// Plays from `time` in the source, `speed` times as fast as recorded.
    virtual void play(Time time, double speed) = 0;
    virtual void pause() = 0;

    /// From 0, silent, to 1.
    virtual void set_volume(float volume) = 0;

    /// The source time being heard, for the picture to follow; nothing while paused or past the sound's end.
    virtual std::optional<Time> position() const = 0;
};

}  // namespace filterdeck
