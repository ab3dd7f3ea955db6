#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "app/media/color_space.hpp"
#include "app/media/filter_graph.hpp"
#include "app/media/output_format.hpp"
#include "core/pipeline/pipeline.hpp"

namespace filterdeck {

/// What an export changed or left out, a line each.
using Notes = std::vector<std::string>;

/// The filtered pictures of an export, and how they are to be encoded.
struct EncoderSpec {
    std::string output{};  ///< For messages.
    const OutputFormat* format = nullptr;
    std::string encoder{};
    std::optional<int> quality{};
    Size size{};
    bool transparent = false;
    double frame_rate = 0;
    std::optional<YuvMatrix> matrix{};  ///< The source's, which loses least.
    ColorSpace color_space{};
    bool live = false;  ///< Frames come in real time, and each must leave the encoder at once.
    bool one_picture = false;
};

/// FFmpeg's video encoder of that name, or a UsageError.
const AVCodec& find_video_encoder(const std::string& name);

class VideoEncoder {
public:
    /// Takes each packet, timed in the context's time base.
    using Take = std::function<void(PacketPtr)>;

    VideoEncoder(EncoderSpec spec, bool global_header, Notes& notes, Take take);

    const AVCodecContext& context() const { return *context_; }
    const Packing& packing() const { return packing_; }

    /// `time` is the frame's place in the output.
    void encode(const Frame& frame, Time time, Time duration);
    void finish();

private:
    void open(const AVCodec& codec, AVPixelFormat format, bool global_header);
    void describe_color(AVFrame& frame) const;
    void convert(AvFramePtr frame);
    void send(AvFramePtr frame);

    EncoderSpec spec_;
    Take take_;
    Packing packing_;
    CodecPtr context_;
    std::string filters_;  ///< From the packed format to the encoder's; empty if they are the same.
    std::optional<FilterGraph> graph_;
    std::int64_t last_tick_ = -1;
    std::map<std::int64_t, std::int64_t> durations_;  ///< Of the frames inside the encoder, which forgets them.
};

}  // namespace filterdeck
