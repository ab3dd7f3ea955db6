#pragma once

#include <vector>

#include "app/media/cudacodec/cudacodec.hpp"

struct AVBSFContext;

namespace filterdeck {

/// One coded picture, with what its headers say.
struct CodedPicture {
    PacketPtr packet;  ///< In the form that NVDEC parses.
    CodedFormat format;
    bool key = false;
    bool closes_order = true;       ///< Every picture before it is shown before it and all that follow.
    bool shown = true;              ///< Else others only refer to it.
    bool needs_last_group = false;  ///< It cannot be decoded if decoding began at the last key frame.
};

/// Reads the headers of H.264, HEVC, VP8, VP9 and AV1, of which cudacodec's reader tells nothing.
class PictureParser {
public:
    explicit PictureParser(const AVCodecParameters& video);

    /// None if the packet is damaged. Throws an Error for a picture that cudacodec would lose.
    std::vector<CodedPicture> parse(PacketPtr packet);

    /// The parameter sets that the container keeps apart from the packets; null if there are none.
    PacketPtr headers() const;

    /// A rough decoding of a key picture in software, for its colour tags, shape and crop. Throws an Error if it fails.
    AvFramePtr sample(const AVPacket& key) const;

private:
    CodedPicture describe(PacketPtr packet);
    void read_slice_type(CodedPicture& picture);

    struct FreeFilter {
        void operator()(AVBSFContext* filter) const;
    };

    std::unique_ptr<AVBSFContext, FreeFilter> filter_;
    CodecPtr context_;
    std::unique_ptr<AVCodecParserContext, void (*)(AVCodecParserContext*)> parser_;
    CodedFormat format_;
    std::int64_t open_key_time_ = AV_NOPTS_VALUE;  ///< Of H.264's last key frame, if that is no IDR picture.
};

}  // namespace filterdeck
