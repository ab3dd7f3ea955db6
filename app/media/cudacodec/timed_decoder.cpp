#include "app/media/cudacodec/timed_decoder.hpp"

#include "app/media/decoder_choice.hpp"
#include "core/error.hpp"

namespace filterdeck {

TimedDecoder::TimedDecoder(const AVCodecParameters& video, DecodeRun decode)
    : video_(allocated(avcodec_parameters_alloc())), decode_(std::move(decode)), parser_(video) {
    check(avcodec_parameters_copy(video_.get(), &video), "its headers");
}

AvFramePtr TimedDecoder::receive(std::deque<PacketPtr>& waiting, std::string& failure) {
    while (true) {
        if (AvFramePtr frame = run_ ? run_->receive() : nullptr) {
            if (AvFramePtr kept = stamped(std::move(frame))) return kept;
        } else if (run_ && run_->finished()) {
            finish_run(failure);
        } else if (parsed_.empty()) {
            if (waiting.empty()) return nullptr;
            take(std::move(waiting.front()), failure);
            waiting.pop_front();
        } else if (run_ && parsed_.front().format != format_) {
            if (!parsed_.front().key) throw Error("its size changes between key frames");
            run_->end();
        } else {
            CodedPicture picture = std::move(parsed_.front());
            parsed_.pop_front();
            send(std::move(picture));
        }
    }
}

void TimedDecoder::take(PacketPtr packet, std::string& failure) {
    if (!packet) {
        if (run_) run_->end();
    } else if (packet->size > 0) {
        for (CodedPicture& picture : parser_.parse(std::move(packet))) parsed_.push_back(std::move(picture));
        if (parsed_.empty()) failure = "a frame is not whole";
    }
}

void TimedDecoder::send(CodedPicture picture) {
    if (!run_ && !picture.key) return;
    if (!run_) {
        format_ = picture.format;
        if (!nvdec_takes(format_.pixels, format_.size)) throw Error(std::string(nvdec_formats));
        keys_ = frames_ = 0;
        run_.emplace(decode_, format_);
        if (PacketPtr headers = parser_.headers()) run_->send(std::move(headers));
    }
    if (picture.key) ++keys_;
    if (picture.needs_last_group && keys_ == 1) return;
    if (picture.closes_order) ++group_;
    if (picture.shown) expect_frame(*picture.packet);
    run_->send(std::move(picture.packet));
}

void TimedDecoder::expect_frame(const AVPacket& packet) {
    Due due{packet.pts, Time(packet.duration), (packet.flags & AV_PKT_FLAG_DISCARD) != 0};
    // AVI has only times of decoding. FFmpeg's decoders give a frame that of the packet which pushes it out.
    if (due.time == AV_NOPTS_VALUE && packet.dts != AV_NOPTS_VALUE) {
        due.time = packet.dts + video_->video_delay * packet.duration;
    }
    due_.emplace(std::pair(group_, due.time), due);
}

AvFramePtr TimedDecoder::stamped(AvFramePtr frame) {
    if (due_.empty()) throw Error("it has more frames than timestamps");
    const Due due = due_.extract(due_.begin()).mapped();
    ++frames_;
    if (due.cut_out) return nullptr;
    frame->best_effort_timestamp = due.time;
    set_duration(*frame, due.duration);
    frame->color_range = video_->color_range;
    frame->colorspace = video_->color_space;
    frame->color_primaries = video_->color_primaries;
    frame->color_trc = video_->color_trc;
    frame->sample_aspect_ratio = video_->sample_aspect_ratio;
    return frame;
}

void TimedDecoder::finish_run(std::string& failure) {
    const std::string cause = run_->failure();
    if (!cause.empty() && frames_ == 0) throw Error(cause);
    if (!due_.empty()) failure = "cudacodec lost a frame, so some before this place may come early";
    due_.clear();
    run_.reset();
}

void TimedDecoder::reset() {
    run_.reset();
    parsed_.clear();
    due_.clear();
}

}  // namespace filterdeck
