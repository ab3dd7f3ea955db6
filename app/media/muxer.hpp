#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/media/ffmpeg.hpp"
#include "app/media/output_format.hpp"

namespace filterdeck {

/// Writes packets into a container. Add its streams, start(), write(), finish().
class Muxer {
public:
    /// `name` is for messages.
    Muxer(const OutputFormat& format, std::string name);

    AVFormatContext& context() const { return *context_; }
    bool wants_global_header() const { return (context_->oformat->flags & AVFMT_GLOBALHEADER) != 0; }

    /// Whether a track can go into this kind of file as it is.
    bool can_copy(const AVCodecParameters& track) const;

    AVStream& add_copy(const AVCodecParameters& track, AVRational time_base);
    AVStream& add_encoded(const AVCodecContext& encoder);

    /// `url` names its protocol, as in "file:clip.mp4". A file in fragments plays up to its last whole one.
    void start(const std::string& url, std::optional<Time> fragment = {});
    void write(PacketPtr packet, const AVStream& stream, AVRational time_base);
    void finish();

private:
    struct Close {
        void operator()(AVFormatContext* context) const;
    };

    const OutputFormat& format_;
    std::string failure_;
    std::unique_ptr<AVFormatContext, Close> context_;
    std::vector<std::int64_t> last_dts_;
};

}  // namespace filterdeck
