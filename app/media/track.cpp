#include "app/media/track.hpp"

#include <algorithm>

#include "app/media/audio_decoder.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr int audio_bits_per_channel = 96'000;
constexpr int most_subtitle_bytes = 1 << 16;

CodecPtr make_encoder(const char* name, const Muxer& muxer) {
    const AVCodec* codec = avcodec_find_encoder_by_name(name);
    if (!codec) throw Error(std::string("FFmpeg has no encoder named ") + name);
    CodecPtr encoder(allocated(avcodec_alloc_context3(codec)));
    if (muxer.wants_global_header()) encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    return encoder;
}

class CopiedTrack final : public Track {
public:
    CopiedTrack(const AVStream& input, Muxer& muxer)
        : muxer_(muxer), stream_(muxer.add_copy(*input.codecpar, input.time_base)) {}

    void write(PacketPtr packet) override {
        if (packet) muxer_.write(std::move(packet), stream_, nanoseconds);
    }

private:
    Muxer& muxer_;
    const AVStream& stream_;
};

class EncodedSound final : public Track {
public:
    EncodedSound(const AVCodecParameters& input, const char* encoder, Muxer& muxer)
        : muxer_(muxer),
          encoder_(open(input, make_encoder(encoder, muxer))),
          decoder_(input,
                   {encoder_->sample_fmt, encoder_->sample_rate, encoder_->ch_layout.nb_channels, encoder_->frame_size},
                   [this](AvFramePtr frame) { encode(frame.get()); }),
          stream_(muxer.add_encoded(*encoder_)) {}

    void write(PacketPtr packet) override {
        decoder_.decode(packet.get());
        if (!packet) encode(nullptr);
    }

private:
    static CodecPtr open(const AVCodecParameters& input, CodecPtr encoder) {
        // The layouts and rates that every player knows.
        const int channels = input.ch_layout.nb_channels;
        av_channel_layout_default(&encoder->ch_layout, channels <= 2 ? channels : channels <= 6 ? 6 : 8);
        const bool opus = encoder->codec_id == AV_CODEC_ID_OPUS;
        encoder->sample_rate = input.sample_rate == 44100 && !opus ? 44100 : 48000;
        encoder->sample_fmt = opus ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
        encoder->time_base = {1, encoder->sample_rate};
        encoder->bit_rate = audio_bits_per_channel * encoder->ch_layout.nb_channels;
        check(avcodec_open2(encoder.get(), nullptr, nullptr), "cannot encode the sound");
        return encoder;
    }

    void encode(AVFrame* frame) {
        if (frame) frame->pts = next_sample_ = std::max(to_ticks(Time(frame->pts), encoder_->time_base), next_sample_);
        if (frame) next_sample_ += frame->nb_samples;
        check(avcodec_send_frame(encoder_.get(), frame), "cannot encode the sound");
        while (true) {
            PacketPtr packet(allocated(av_packet_alloc()));
            const int result = avcodec_receive_packet(encoder_.get(), packet.get());
            if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
            check(result, "cannot encode the sound");
            muxer_.write(std::move(packet), stream_, encoder_->time_base);
        }
    }

    Muxer& muxer_;
    CodecPtr encoder_;
    AudioDecoder decoder_;
    const AVStream& stream_;
    std::int64_t next_sample_ = 0;
};

class EncodedSubtitles final : public Track {
public:
    EncodedSubtitles(const AVCodecParameters& input, const char* encoder, Muxer& muxer)
        : muxer_(muxer),
          decoder_(make_decoder(avcodec_find_decoder(input.codec_id), input)),
          encoder_(make_encoder(encoder, muxer)) {
        check(avcodec_open2(decoder_.get(), nullptr, nullptr), "cannot decode the subtitles");
        const int style_bytes = decoder_->subtitle_header_size;
        encoder_->subtitle_header = static_cast<std::uint8_t*>(allocated(av_mallocz(style_bytes + 1)));
        encoder_->subtitle_header_size = style_bytes;
        std::copy_n(decoder_->subtitle_header, style_bytes, encoder_->subtitle_header);
        encoder_->time_base = {1, 1000};
        check(avcodec_open2(encoder_.get(), nullptr, nullptr), "cannot encode the subtitles");
        stream_ = &muxer.add_encoded(*encoder_);
    }

    void write(PacketPtr packet) override {
        AVSubtitle subtitle{};
        const std::unique_ptr<AVSubtitle, decltype(&avsubtitle_free)> owner(&subtitle, avsubtitle_free);
        int decoded = 0;
        if (!packet || avcodec_decode_subtitle2(decoder_.get(), &subtitle, &decoded, packet.get()) < 0) return;
        if (decoded == 0 || subtitle.num_rects == 0) return;

        PacketPtr result(allocated(av_packet_alloc()));
        check(av_new_packet(result.get(), most_subtitle_bytes), "cannot encode the subtitles");
        const int bytes = avcodec_encode_subtitle(encoder_.get(), result->data, result->size, &subtitle);
        if (check(bytes, "cannot encode the subtitles") == 0) return;
        av_shrink_packet(result.get(), bytes);
        result->pts = result->dts = packet->pts;
        result->duration = packet->duration;
        muxer_.write(std::move(result), *stream_, nanoseconds);
    }

private:
    Muxer& muxer_;
    CodecPtr decoder_;
    CodecPtr encoder_;
    const AVStream* stream_ = nullptr;
};

std::unique_ptr<Track> make_track(const AVStream& stream, const OutputFormat& format, Muxer& muxer) {
    const AVCodecParameters& input = *stream.codecpar;
    if (muxer.can_copy(input)) return std::make_unique<CopiedTrack>(stream, muxer);
    if (!avcodec_find_decoder(input.codec_id)) return nullptr;
    if (input.codec_type == AVMEDIA_TYPE_AUDIO) {
        // A broadcast may announce a track that it never sends.
        if (input.sample_rate <= 0 || input.ch_layout.nb_channels <= 0) return nullptr;
        return add_encoded_sound(input, format, muxer);
    }
    if ((avcodec_descriptor_get(input.codec_id)->props & AV_CODEC_PROP_TEXT_SUB) == 0) return nullptr;
    return std::make_unique<EncodedSubtitles>(input, format.subtitle_encoder, muxer);
}

}  // namespace

std::unique_ptr<Track> add_encoded_sound(const AVCodecParameters& sound, const OutputFormat& format, Muxer& muxer) {
    return std::make_unique<EncodedSound>(sound, format.audio_encoder, muxer);
}

std::unique_ptr<Track> add_track(const AVStream& stream, const OutputFormat& format, Muxer& muxer) {
    std::unique_ptr<Track> track = format.audio_encoder ? make_track(stream, format, muxer) : nullptr;
    if (!track) return nullptr;
    AVStream& added = *streams_of(muxer.context()).back();
    added.disposition = stream.disposition;
    for (const char* key : {"language", "title"}) {
        const std::string value = tag(stream.metadata, key);
        if (!value.empty()) check(av_dict_set(&added.metadata, key, value.c_str(), 0), key);
    }
    return track;
}

}  // namespace filterdeck
