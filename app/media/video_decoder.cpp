#include "app/media/video_decoder.hpp"

extern "C" {
#include <libavutil/cpu.h>
}

#include <fmt/core.h>

#include <algorithm>

#include "app/media/cudacodec/timed_decoder.hpp"
#include "app/media/decoder_choice.hpp"
#include "app/media/nvdec.hpp"
#include "app/media/pinned_frames.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

// Each thread holds a frame, and delays the first one after a seek.
constexpr int most_threads = 16;
constexpr int most_threads_on_a_busy_cpu = 8;

// NVDEC has the next pictures queued while the caller waits for one.
constexpr int nvdec_threads = 4;

// The frames that a source looks ahead by. Later stages hold copies, not NVDEC's surfaces, of which there are 32.
constexpr int nvdec_frames_held = 4;

constexpr std::size_t most_packets_on_trial = 512;

/// FFmpeg asks again, without NVDEC's format, if NVDEC refuses the stream.
AVPixelFormat prefer_nvdec(AVCodecContext* context, const AVPixelFormat* offered) {
    const bool taken = nvdec_takes(context->sw_pix_fmt, {context->width, context->height});
    for (; *offered != AV_PIX_FMT_NONE; ++offered) {
        const bool hardware = (av_pix_fmt_desc_get(*offered)->flags & AV_PIX_FMT_FLAG_HWACCEL) != 0;
        if (!hardware || (*offered == AV_PIX_FMT_CUDA && taken)) break;
    }
    return *offered;
}

}  // namespace

VideoDecoder::VideoDecoder(const Demuxer& demuxer, const Backend& backend, BufferPool& host,
                           const SourceOptions& options)
    : demuxer_(demuxer),
      host_(host),
      options_(options),
      reason_(reason_for_software(demuxer.video(), options, {av_cpu_count(), demuxer.seekable(), demuxer.may_jump()})) {
    // Asked last, since the answer waits for CUDA to start, and software can be decoding meanwhile.
    if (reason_.empty() && !backend.is_gpu()) reason_ = "NVDEC needs the CUDA back end";
    if (options.decoder == DecoderChoice::cudacodec && !is_still_name(demuxer.input())) {
        start_cudacodec();
        return;
    }
    if (reason_.empty()) {
        try {
            open_nvdec();
            return;
        } catch (const Error& error) {
            reason_ = error.what();
        }
    }
    try {
        open_software();
    } catch (const Error& error) {
        throw Error("cannot decode " + demuxer.name() + ": " + error.what());
    }
}

VideoDecoder::~VideoDecoder() = default;

void VideoDecoder::start_cudacodec() {
    if (!reason_.empty()) refuse(reason_);
    try {
        cudacodec_ = std::make_unique<TimedDecoder>(*demuxer_.video().codecpar, open_cudacodec(options_.device));
    } catch (const Error& error) {
        refuse(error.what());
    }
}

AvFramePtr VideoDecoder::receive_from_cudacodec() {
    try {
        return cudacodec_->receive(waiting_, failure_);
    } catch (const Error& error) {
        refuse(error.what());
    }
}

void VideoDecoder::refuse(std::string_view cause) const {
    throw Error(fmt::format("cudacodec cannot decode {}: {}; try --decoder auto", demuxer_.name(), cause));
}

void VideoDecoder::open(CodecPtr context, int threads) {
    context->thread_count = threads;
    context->flags |= AV_CODEC_FLAG_UNALIGNED;  // Crops exactly, even on the left.
    decode_into(*context, host_);
    const Complaint complaint;
    complaint.check(avcodec_open2(context.get(), nullptr, nullptr), context->codec->name);
    context_ = std::move(context);
}

void VideoDecoder::open_nvdec() {
    const AVCodecParameters& video = *demuxer_.video().codecpar;
    // Only FFmpeg's own decoders, which are named after their codecs, can hand their work to NVDEC.
    CodecPtr context = make_decoder(avcodec_find_decoder_by_name(avcodec_get_name(video.codec_id)), video);
    context->hw_device_ctx = open_nvdec_device(options_.device).release();
    context->get_format = prefer_nvdec;
    context->extra_hw_frames = nvdec_frames_held;
    open(std::move(context), nvdec_threads);
    on_trial_ = on_nvdec_ = true;
}

void VideoDecoder::open_software() {
    const AVStream& stream = demuxer_.video();
    const int cores = av_cpu_count();
    const int threads = std::min(cores + 1, options_.cpu_is_free ? most_threads : most_threads_on_a_busy_cpu);
    const bool one_picture = is_still_name(demuxer_.input());
    open(make_decoder(software_decoder(stream), *stream.codecpar), one_picture ? 1 : threads);
}

void VideoDecoder::give_up_nvdec() {
    lost_place_ = !on_trial_;
    on_trial_ = on_nvdec_ = false;
    reason_ = "NVDEC refused it";
    open_software();
    if (lost_place_) waiting_.clear();
    for (; !tried_.empty(); tried_.pop_back()) waiting_.push_front(std::move(tried_.back()));
}

bool VideoDecoder::can_give_up_nvdec() const {
    return on_trial_ || (on_nvdec_ && demuxer_.seekable());
}

bool VideoDecoder::is_right_from_nvdec(const AVFrame& frame) {
    // NVDEC starts afresh at a new size, without the frames that this one may refer to.
    const Size size{frame.width, frame.height};
    const bool resized = std::exchange(size_, size) != size && !on_trial_;
    return frame.format == AV_PIX_FMT_CUDA && (!resized || frame.pict_type == AV_PICTURE_TYPE_I);
}

void VideoDecoder::fail(int result) {
    if (can_give_up_nvdec()) {
        give_up_nvdec();
    } else if (result == AVERROR(ENOMEM)) {
        check(result, "cannot decode " + demuxer_.name());
    } else {
        failure_ = error_text(result);
    }
}

void VideoDecoder::send_next() {
    PacketPtr packet = std::move(waiting_.front());
    waiting_.pop_front();
    // An empty packet would end the stream; in a file it only means that the picture stays.
    if (packet && packet->size == 0) return;
    const Complaint complaint(context_.get());
    const int result = avcodec_send_packet(context_.get(), packet.get());
    // A JPEG that is cut short decodes with no other sign.
    const bool ran_out = complaint.text().starts_with("overread") || complaint.text().starts_with("error y=");
    if (ran_out && is_still_name(demuxer_.input())) failure_ = "part of the picture is missing";
    if (on_trial_) tried_.push_back(std::move(packet));
    if (result < 0 || tried_.size() > most_packets_on_trial) fail(result);
}

AvFramePtr VideoDecoder::receive() {
    if (cudacodec_) return receive_from_cudacodec();
    while (!lost_place_) {
        AvFramePtr frame(allocated(av_frame_alloc()));
        const int result = avcodec_receive_frame(context_.get(), frame.get());
        if (result == AVERROR(EAGAIN)) {
            if (waiting_.empty()) break;
            send_next();
        } else if (result == AVERROR_EOF && !on_trial_) {
            break;
        } else if (result < 0) {
            fail(result);
        } else if (can_give_up_nvdec() && !is_right_from_nvdec(*frame)) {
            give_up_nvdec();
        } else {
            on_trial_ = false;
            tried_.clear();
            if (frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
                failure_ = "a frame did not decode whole";
            }
            return frame;
        }
    }
    return nullptr;
}

void VideoDecoder::reset() {
    if (cudacodec_) cudacodec_->reset();
    if (context_) avcodec_flush_buffers(context_.get());
    waiting_.clear();
    tried_.clear();
    failure_.clear();
    lost_place_ = false;
}

}  // namespace filterdeck
