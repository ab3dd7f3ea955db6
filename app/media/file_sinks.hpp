#pragma once

#include "app/media/kept_tracks.hpp"
#include "app/media/staged_output.hpp"
#include "core/sink.hpp"

namespace filterdeck {

/// A container at `url`, with the sound, subtitles and chapters of `reader` if that is not null.
std::unique_ptr<Sink> open_video_sink(const EncoderSpec& spec, const std::string& url, VideoReader* reader,
                                      Excerpt excerpt, Notes& notes);

/// A file of `output` for each frame.
std::unique_ptr<Sink> open_still_sink(const EncoderSpec& spec, StagedOutput& output, Notes& notes);

}  // namespace filterdeck
