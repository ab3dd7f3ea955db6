#pragma once

#include <map>

#include "app/media/track.hpp"
#include "app/media/video_encoder.hpp"
#include "app/media/video_reader.hpp"

namespace filterdeck {

/// The part of a source that an output covers, as far as that is known beforehand.
struct Excerpt {
    Time start{};
    std::optional<Time> end{};
    std::optional<Time> likely_length{};  ///< Of a count of frames. Chapters are written before the true one is known.
};

/// Carries an input's sound, subtitles and chapters into an export, and nothing else: other pictures, data and tags
/// could show what the filters hide.
class KeptTracks {
public:
    /// Adds them to a muxer that has not started. No other thread may be using `reader` yet.
    KeptTracks(VideoReader& reader, const OutputFormat& format, Muxer& muxer, Excerpt excerpt, Notes& notes);

    /// Writes what begins before the source time `time`.
    void write_until(Time time);

    /// Writes the rest, up to `cut` if that is set.
    void finish(std::optional<Time> cut);

private:
    struct Kept {
        std::unique_ptr<Track> track;
        bool is_sound = false;
    };
    struct Passed;

    void copy_chapters(const Demuxer& input, Time length);
    void open_own_demuxer(const VideoReader& reader);
    bool has_packet();
    void write_packet(std::optional<Time> cut);

    Muxer& muxer_;
    Time start_;
    std::optional<Time> end_;
    std::map<int, Kept> kept_;        ///< By the input's stream index.
    std::optional<Demuxer> demuxer_;  ///< A file is read a second time, at the output's own pace.
    std::shared_ptr<Passed> passed_;  ///< A pipe cannot be, so its reader passes packets on.
    PacketPtr packet_;
};

}  // namespace filterdeck
