#include "app/media/video_encoder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/media/av_picture.hpp"
#include "app/media/encoder_tuning.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

// As fine as every codec allows.
constexpr int most_ticks_per_second = 60000;

// A palette for each frame keeps memory flat, and follows a change of scene.
constexpr const char* gif_filters =
    "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4";

/// A time base in which a constant rate is exact, and a variable one within a tick.
AVRational time_base_for(const EncoderSpec& spec, AVCodecID codec, AVRational rate) {
    if (spec.format->is("gif")) return {1, 100};
    const bool counts_frames = spec.format->is("y4m") || codec == AV_CODEC_ID_MPEG1VIDEO ||
                               codec == AV_CODEC_ID_MPEG2VIDEO || codec == AV_CODEC_ID_THEORA;
    return counts_frames ? av_inv_q(rate) : AVRational{1, most_ticks_per_second / rate.num * rate.num};
}

Packing packing_for(const EncoderSpec& spec, AVPixelFormat format, bool transparent) {
    // Formats without tags are read as their custom has it.
    const YuvMatrix matrix = spec.format->is_still() || is_jpeg_range(format) ? YuvMatrix::bt601
                             : spec.format->is("y4m")                         ? usual_matrix(spec.size)
                                                      : spec.matrix.value_or(usual_matrix(spec.size));
    const std::optional<PixelFormat> direct = from_av(format);
    const PixelFormat rgb = transparent ? PixelFormat::rgba : PixelFormat::rgb;
    return {.format = direct && describe(*direct).has_alpha == transparent ? *direct : rgb,
            .color = {matrix, is_jpeg_range(format)},
            .size = spec.size};
}

}  // namespace

const AVCodec& find_video_encoder(const std::string& name) {
    const AVCodec* codec = avcodec_find_encoder_by_name(name.c_str());
    // As with ffmpeg, a codec's name stands for its usual encoder.
    const AVCodecDescriptor* named = avcodec_descriptor_get_by_name(name.c_str());
    if (!codec && named) codec = avcodec_find_encoder(named->id);
    if (codec && codec->type == AVMEDIA_TYPE_VIDEO) return *codec;
    throw UsageError(fmt::format("FFmpeg has no video encoder named {}; `ffmpeg -encoders` lists them", name));
}

VideoEncoder::VideoEncoder(EncoderSpec spec, bool global_header, Notes& notes, Take take)
    : spec_(std::move(spec)), take_(std::move(take)) {
    const OutputFormat& file = *spec_.format;
    const bool wants_alpha = spec_.transparent && file.alpha_encoder;
    const char* usual = wants_alpha ? file.alpha_encoder : file.encoder;
    const std::string name = spec_.encoder.empty() ? usual : spec_.encoder;
    const AVCodec& codec = find_video_encoder(name);
    if (!file.audio_encoder && codec.id != find_video_encoder(usual).id) {
        throw UsageError(fmt::format("cannot write {}: {} does not encode that format", spec_.output, codec.name));
    }

    const AVPixelFormat format = choose_pixel_format(codec, wants_alpha, file.is_still());
    const bool transparent = wants_alpha && has_alpha(format);
    if (spec_.transparent && !transparent)
        notes.push_back(spec_.output + " cannot hold transparency, so the picture is over black");
    packing_ = packing_for(spec_, format, transparent);
    if (format == AV_PIX_FMT_PAL8) {
        filters_ = gif_filters;
    } else if (from_av(format) != packing_.format) {
        filters_ = conversion_filters(to_av(packing_.format), format, packing_.color);
    }

    try {
        open(codec, format, global_header);
    } catch (const Error&) {
        // Only opening an encoder tells whether it takes odd sizes.
        if (spec_.size.width % 2 == 0 && spec_.size.height % 2 == 0) throw;
        packing_.size_multiple = 2;
        open(codec, format, global_header);
        notes.push_back(fmt::format("{} needs even sizes: the edge of the {}x{} picture is repeated to make {}x{}",
                                    codec.name, spec_.size.width, spec_.size.height, context_->width,
                                    context_->height));
    }
}

void VideoEncoder::open(const AVCodec& codec, AVPixelFormat format, bool global_header) {
    context_.reset(allocated(avcodec_alloc_context3(&codec)));
    AVCodecContext& context = *context_;
    context.width = round_up(spec_.size.width, packing_.size_multiple);
    context.height = round_up(spec_.size.height, packing_.size_multiple);
    context.pix_fmt = format;
    context.sample_aspect_ratio = {1, 1};
    context.field_order = AV_FIELD_PROGRESSIVE;
    context.framerate = av_d2q(spec_.frame_rate, most_ticks_per_second);
    context.time_base = time_base_for(spec_, codec.id, context.framerate);
    context.colorspace = is_yuv(format) ? to_av(packing_.color.matrix) : AVCOL_SPC_RGB;
    context.color_range = is_yuv(format) && !packing_.color.full_range ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
    context.color_primaries = spec_.color_space.primaries;
    context.color_trc = spec_.color_space.transfer;
    // Starting a thread for each core takes longer than encoding one small picture.
    context.thread_count = spec_.one_picture && context.width * context.height <= 1920 * 1080 ? 1 : 0;
    if (global_header) context.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;

    Options options;
    tune_encoder(context, spec_.quality, options);
    if (spec_.live) tune_for_real_time(context, options);
    const Complaint complaint;
    complaint.check(avcodec_open2(&context, &codec, options.get()),
                    fmt::format("cannot write {} with {}", spec_.output, codec.name));
}

void VideoEncoder::encode(const Frame& frame, Time time, Time duration) {
    AvFramePtr picture = to_av(frame);
    picture->pts = last_tick_ = std::max(to_ticks(time, context_->time_base), last_tick_ + 1);
    durations_[picture->pts] = std::max<std::int64_t>(to_ticks(duration, context_->time_base), 1);
    if (filters_.empty()) {
        picture->format = context_->pix_fmt;
        return send(std::move(picture));
    }
    if (!graph_) graph_.emplace(*picture, filters_, context_->time_base);
    convert(std::move(picture));
}

void VideoEncoder::finish() {
    if (graph_) convert(nullptr);
    send(nullptr);
}

void VideoEncoder::convert(AvFramePtr frame) {
    graph_->push(std::move(frame));
    while (AvFramePtr converted = graph_->pull()) send(std::move(converted));
}

void VideoEncoder::describe_color(AVFrame& frame) const {
    frame.colorspace = context_->colorspace;
    frame.color_range = context_->color_range;
    if (!spec_.format->is_still()) {
        frame.color_primaries = context_->color_primaries;
        frame.color_trc = context_->color_trc;
    } else if (const std::string& profile = spec_.color_space.icc_profile; !profile.empty()) {
        // A still without a profile is taken as sRGB, which shows video's values as players do.
        AVFrameSideData* icc = allocated(av_frame_new_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE, profile.size()));
        std::copy(profile.begin(), profile.end(), icc->data);
    }
}

void VideoEncoder::send(AvFramePtr frame) {
    if (frame) {
        describe_color(*frame);
        frame->quality = context_->global_quality;
    }
    const std::string failure = "cannot encode " + spec_.output;
    const Complaint complaint(context_.get());
    complaint.check(avcodec_send_frame(context_.get(), frame.get()), failure);
    while (true) {
        PacketPtr packet(allocated(av_packet_alloc()));
        const int result = avcodec_receive_packet(context_.get(), packet.get());
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
        complaint.check(result, failure);
        if (const auto known = durations_.extract(packet->pts)) packet->duration = known.mapped();
        take_(std::move(packet));
    }
}

}  // namespace filterdeck
