#pragma once

#include <memory>

#include "app/media/muxer.hpp"

namespace filterdeck {

/// Carries one track of sound or subtitles into an output.
class Track {
public:
    virtual ~Track() = default;

    /// Takes a packet timed in nanoseconds from the output's start; null ends the track.
    virtual void write(PacketPtr packet) = 0;
};

/// Adds `stream` to a muxer that has not started: copied where the container holds it, and else encoded again.
/// Null if neither can be done.
std::unique_ptr<Track> add_track(const AVStream& stream, const OutputFormat& format, Muxer& muxer);

/// The same for sound that is always encoded again, such as a microphone's samples.
std::unique_ptr<Track> add_encoded_sound(const AVCodecParameters& sound, const OutputFormat& format, Muxer& muxer);

}  // namespace filterdeck
