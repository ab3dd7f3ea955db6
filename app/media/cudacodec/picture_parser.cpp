#include "app/media/cudacodec/picture_parser.hpp"

extern "C" {
#include <libavcodec/bsf.h>
}

#include <algorithm>

#include "core/error.hpp"

namespace filterdeck {
namespace {

const char* filter_for(AVCodecID codec) {
    switch (codec) {
        case AV_CODEC_ID_H264: return "h264_mp4toannexb";
        case AV_CODEC_ID_HEVC: return "hevc_mp4toannexb";
        case AV_CODEC_ID_VP9: return "vp9_superframe_split";
        default: return "null";
    }
}

bool has_slices(AVCodecID codec) {
    return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC;
}

/// The NAL unit type of a packet's first slice; -1 if it has none.
int first_slice_type(const AVPacket& packet, bool hevc) {
    constexpr std::string_view start_code("\0\0\1", 3);
    const std::string_view bytes(reinterpret_cast<const char*>(packet.data), packet.size);
    for (auto at = bytes.find(start_code); at != std::string_view::npos; at = bytes.find(start_code, at + 3)) {
        const int header = packet.data[at + 3];  // Packets are padded.
        const int type = hevc ? (header >> 1) & 63 : header & 31;
        if (hevc ? type < 32 : type >= 1 && type <= 5) return type;
    }
    return -1;
}

/// FFmpeg's parser gives neither a VP9 frame's size, which may change at any frame, nor whether it is shown.
/// This follows uncompressed_header() of the specification for 4:2:0, as far as the size; a packet's padding is longer.
void read_vp9_header(CodedPicture& picture) {
    auto bits = [data = picture.packet->data, at = 0](int count) mutable {
        int value = 0;
        for (; count > 0; --count, ++at) value = value << 1 | (data[at / 8] >> (7 - at % 8) & 1);
        return value;
    };
    const bool deep = (bits(4) & 1) != 0;
    // NVIDIA's parser gives no frame for show_existing_frame.
    if (bits(1) != 0) throw Error("it shows stored VP9 frames again, which cudacodec drops");
    picture.key = bits(1) == 0;
    picture.shown = bits(1) != 0;
    const bool resilient = bits(1) != 0;
    const bool intra_only = !picture.key && !picture.shown && bits(1) != 0;
    if (!picture.key && !resilient) bits(2);
    if (picture.key || intra_only) {
        if (constexpr int sync_code = 0x498342; bits(24) != sync_code) return;
        bits((deep ? 5 : picture.key ? 4 : 0) + (intra_only ? 8 : 0));
    } else {
        bits(8 + 3 * 4);
        if (bits(3) != 0) return;  // It has the size of an earlier frame.
    }
    picture.format.size = {bits(16) + 1, bits(16) + 1};
}

}  // namespace

void PictureParser::FreeFilter::operator()(AVBSFContext* filter) const {
    av_bsf_free(&filter);
}

PictureParser::PictureParser(const AVCodecParameters& video)
    : context_(allocated(avcodec_alloc_context3(nullptr))),
      parser_(allocated(av_parser_init(video.codec_id)), av_parser_close),
      format_{video.codec_id, static_cast<AVPixelFormat>(video.format), {video.width, video.height}} {
    constexpr std::string_view failure = "its headers";
    AVBSFContext* filter = nullptr;
    check(av_bsf_list_parse_str(filter_for(video.codec_id), &filter), failure);
    filter_.reset(filter);
    check(avcodec_parameters_copy(filter->par_in, &video), failure);
    check(av_bsf_init(filter), failure);
    check(avcodec_parameters_to_context(context_.get(), filter->par_out), failure);
    parser_->flags |= PARSER_FLAG_COMPLETE_FRAMES;
}

PacketPtr PictureParser::headers() const {
    if (!has_slices(format_.codec) || context_->extradata_size == 0) return nullptr;
    PacketPtr packet(allocated(av_packet_alloc()));
    check(av_new_packet(packet.get(), context_->extradata_size), "its headers");
    std::copy_n(context_->extradata, packet->size, packet->data);
    return packet;
}

AvFramePtr PictureParser::sample(const AVPacket& key) const {
    const PacketPtr packet(allocated(av_packet_clone(&key)));
    packet->flags &= ~AV_PKT_FLAG_DISCARD;
    constexpr std::string_view failure = "its key frame does not decode";
    const CodecPtr decoder = make_decoder(avcodec_find_decoder(format_.codec), *filter_->par_out);
    decoder->apply_cropping = 0;
    decoder->flags2 |= AV_CODEC_FLAG2_SHOW_ALL;
    decoder->skip_loop_filter = AVDISCARD_ALL;
    check(avcodec_open2(decoder.get(), nullptr, nullptr), failure);
    check(avcodec_send_packet(decoder.get(), packet.get()), failure);
    AvFramePtr frame(allocated(av_frame_alloc()));
    int result = avcodec_receive_frame(decoder.get(), frame.get());
    if (result == AVERROR(EAGAIN)) {
        check(avcodec_send_packet(decoder.get(), nullptr), failure);
        result = avcodec_receive_frame(decoder.get(), frame.get());
    }
    check(result, failure);
    frame->crop_right = frame->crop_bottom = 0;
    return frame;
}

std::vector<CodedPicture> PictureParser::parse(PacketPtr packet) {
    std::vector<CodedPicture> pictures;
    if (av_bsf_send_packet(filter_.get(), packet.get()) < 0) return pictures;
    while (av_bsf_receive_packet(filter_.get(), packet.get()) >= 0) {
        pictures.push_back(describe(std::exchange(packet, PacketPtr(allocated(av_packet_alloc())))));
    }
    return pictures;
}

CodedPicture PictureParser::describe(PacketPtr packet) {
    std::uint8_t* whole = nullptr;
    int whole_size = 0;
    av_parser_parse2(parser_.get(), context_.get(), &whole, &whole_size, packet->data, packet->size, 0, 0, 0);
    if (parser_->width > 0 && parser_->format != AV_PIX_FMT_NONE) {
        format_.pixels = static_cast<AVPixelFormat>(parser_->format);
        format_.size = {parser_->width, parser_->height};
    }
    const bool key = (packet->flags & AV_PKT_FLAG_KEY) != 0;
    CodedPicture picture{.packet = std::move(packet), .format = format_, .key = key};
    if (has_slices(format_.codec)) read_slice_type(picture);
    if (format_.codec == AV_CODEC_ID_VP8) picture.shown = (picture.packet->data[0] & 0x10) != 0;
    if (format_.codec == AV_CODEC_ID_VP9) read_vp9_header(picture);
    format_ = picture.format;
    return picture;
}

void PictureParser::read_slice_type(CodedPicture& picture) {
    const bool hevc = format_.codec == AV_CODEC_ID_HEVC;
    const int type = first_slice_type(*picture.packet, hevc);
    picture.shown = type >= 0;
    if (hevc) {
        picture.key = picture.closes_order = type >= 16;    // IRAP
        picture.needs_last_group = type == 8 || type == 9;  // RASL
        return;
    }
    const std::int64_t time = picture.packet->pts;
    picture.closes_order = type == 5;  // IDR
    if (picture.key) open_key_time_ = picture.closes_order ? AV_NOPTS_VALUE : time;
    picture.needs_last_group = time != AV_NOPTS_VALUE && time < open_key_time_;
}

}  // namespace filterdeck
