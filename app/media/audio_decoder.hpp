#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/media/filter_graph.hpp"

namespace filterdeck {

/// The form that sound is wanted in.
struct AudioForm {
    AVSampleFormat format = AV_SAMPLE_FMT_FLT;
    int sample_rate = 48000;
    int channels = 2;    ///< In FFmpeg's usual layout for that many.
    int frame_size = 0;  ///< Samples in each frame but the last; 0 for any.
    double speed = 1;    ///< The pitch stays as it is.
};

/// Turns a track's packets into one unbroken run of sound that begins at time zero: what comes before is cut, and
/// gaps are filled with silence. Packets that do not decode leave such a gap.
class AudioDecoder {
public:
    using Take = std::function<void(AvFramePtr)>;

    AudioDecoder(const AVCodecParameters& track, AudioForm form, Take take);

    /// Null ends the track.
    void decode(const AVPacket* packet);

private:
    std::string filters() const;
    void convert(AvFramePtr frame);

    CodecPtr decoder_;
    AudioForm form_;
    Take take_;
    std::optional<FilterGraph> graph_;
    bool has_begun_ = false;
};

}  // namespace filterdeck
