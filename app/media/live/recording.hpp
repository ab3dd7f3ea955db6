#pragma once

#include "app/media/live/microphone.hpp"
#include "app/media/staged_output.hpp"
#include "app/media/video_encoder.hpp"
#include "core/sink.hpp"

namespace filterdeck {

/// A video that cannot be made again. From its first frame on it is written under its own name, in fragments, so
/// that it plays however the process ends. Frames are timed from zero; `microphone` may be null.
std::unique_ptr<Sink> open_recording(const EncoderSpec& spec, std::unique_ptr<StagedOutput> file,
                                     std::unique_ptr<Microphone> microphone, Notes& notes);

/// A still of the one frame that is written to it.
std::unique_ptr<Sink> open_snapshot(const EncoderSpec& spec, std::unique_ptr<StagedOutput> file, Notes& notes);

}  // namespace filterdeck
