#include "app/media/muxer.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {

void Muxer::Close::operator()(AVFormatContext* context) const {
    avio_closep(&context->pb);
    avformat_free_context(context);
}

Muxer::Muxer(const OutputFormat& format, std::string name)
    : format_(format), failure_("cannot write " + std::move(name)) {
    AVFormatContext* context = nullptr;
    check(avformat_alloc_output_context2(&context, nullptr, format.muxer, nullptr), failure_);
    context_.reset(context);
}

bool Muxer::can_copy(const AVCodecParameters& track) const {
    const std::string_view codec = avcodec_get_name(track.codec_id);
    const std::vector<std::string_view> expected = split(format_.copied, " ");
    const auto matches = [codec](std::string_view start) { return codec.starts_with(start); };
    if (!expected.empty() && std::none_of(expected.begin(), expected.end(), matches)) return false;

    // Only writing a header tells what a muxer refuses, so write one to memory.
    Muxer trial(format_, "");
    trial.add_copy(track, {1, 1000});
    AVFormatContext& context = trial.context();
    check(avio_open_dyn_buf(&context.pb), failure_);
    const bool accepted = avformat_write_header(&context, nullptr) >= 0;
    std::uint8_t* header = nullptr;
    avio_close_dyn_buf(std::exchange(context.pb, nullptr), &header);
    av_free(header);
    return accepted;
}

AVStream& Muxer::add_copy(const AVCodecParameters& track, AVRational time_base) {
    AVStream& stream = *allocated(avformat_new_stream(context_.get(), nullptr));
    check(avcodec_parameters_copy(stream.codecpar, &track), failure_);
    stream.codecpar->codec_tag = 0;  // Each container has its own.
    stream.time_base = time_base;
    return stream;
}

AVStream& Muxer::add_encoded(const AVCodecContext& encoder) {
    AVStream& stream = *allocated(avformat_new_stream(context_.get(), nullptr));
    check(avcodec_parameters_from_context(stream.codecpar, &encoder), failure_);
    stream.time_base = encoder.time_base;
    if (encoder.codec_type != AVMEDIA_TYPE_VIDEO) return stream;
    stream.avg_frame_rate = encoder.framerate;
    stream.sample_aspect_ratio = encoder.sample_aspect_ratio;
    stream.disposition = AV_DISPOSITION_DEFAULT;
    // Apple's players take HEVC under no other tag.
    if (format_.is_quicktime() && encoder.codec_id == AV_CODEC_ID_HEVC)
        stream.codecpar->codec_tag = MKTAG('h', 'v', 'c', '1');
    return stream;
}

void Muxer::start(const std::string& url, std::optional<Time> fragment) {
    av_freep(&context_->url);
    context_->url = allocated(av_strdup(url.c_str()));
    check(avio_open(&context_->pb, url.c_str(), AVIO_FLAG_WRITE), failure_);
    Options options;
    options.set("movflags", "+faststart");  // The index goes first, so that a browser plays as it downloads.
    if (fragment) {
        const std::int64_t microseconds = to_ticks(*fragment, {1, AV_TIME_BASE});
        options.set("movflags", "+empty_moov+delay_moov+default_base_moof");
        options.set("frag_duration", std::to_string(microseconds));
        options.set("cluster_time_limit", std::to_string(microseconds / 1000));
        context_->max_interleave_delta = microseconds;  // A track that falls silent must not hold back the others.
        context_->flush_packets = 1;
    }
    const Complaint complaint;
    complaint.check(avformat_write_header(context_.get(), options.get()), failure_);
    last_dts_.assign(context_->nb_streams, AV_NOPTS_VALUE);
}

void Muxer::write(PacketPtr packet, const AVStream& stream, AVRational time_base) {
    // Only QuickTime can hide the sound that primes a decoder. The others would delay every track to make room for it.
    const bool primes =
        stream.codecpar->codec_type == AVMEDIA_TYPE_AUDIO && packet->pts < 0 && packet->pts + packet->duration <= 0;
    if (primes && !format_.is_quicktime()) return;
    av_packet_rescale_ts(packet.get(), time_base, stream.time_base);
    packet->stream_index = stream.index;
    packet->pos = -1;
    // Muxers refuse the repeated times that some recorders write.
    std::int64_t& last = last_dts_.at(stream.index);
    if (packet->dts != AV_NOPTS_VALUE) {
        last = packet->dts = std::max(packet->dts, last + 1);
        packet->pts = std::max(packet->pts, packet->dts);
    }
    check(av_interleaved_write_frame(context_.get(), packet.get()), failure_);
}

void Muxer::finish() {
    check(av_write_trailer(context_.get()), failure_);
    check(avio_closep(&context_->pb), failure_);
}

}  // namespace filterdeck
