#include "app/media/cudacodec/timed_decoder.hpp"

#include "app/media/decoder_choice.hpp"
#include "core/error.hpp"

namespace filterdeck {

TimedDecoder::TimedDecoder(const AVCodecParameters& video, DecodeRun decode)
    : delay_(video.video_delay), decode_(std::move(decode)), parser_(video) {}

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

void TimedDecoder::start_run(const CodedPicture& key) {
    if (!nvdec_takes(key.format.pixels, key.format.size)) throw Error(std::string(nvdec_formats));
    if (key.format != format_) sample_ = parser_.sample(*key.packet);
    CodedFormat format = format_ = key.format;
    format.cropped = {static_cast<int>(sample_->crop_left), static_cast<int>(sample_->crop_top)};
    keys_ = frames_ = 0;
    RunThread& run = run_.emplace(decode_, format);
    if (PacketPtr headers = parser_.headers()) run.send(std::move(headers));
}

void TimedDecoder::send(CodedPicture picture) {
    if (!run_ && picture.key) start_run(picture);
    if (!run_) return;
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
        due.time = packet.dts + delay_ * packet.duration;
    }
    due_.emplace(std::pair(group_, due.time), due);
}

AvFramePtr TimedDecoder::stamped(AvFramePtr frame) {
    if (due_.empty()) throw Error("it has more frames than timestamps");
    const Due due = due_.extract(due_.begin()).mapped();
    ++frames_;
    if (due.cut_out) return nullptr;
    check(av_frame_copy_props(frame.get(), sample_.get()), "its tags");
    frame->best_effort_timestamp = due.time;
    set_duration(*frame, due.duration);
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
