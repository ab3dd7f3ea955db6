#include "app/media/video_reader.hpp"

#include <algorithm>
#include <cmath>

namespace filterdeck {
namespace {

constexpr double assumed_frame_rate = 25;
constexpr std::size_t packets_to_look_at = 5;
constexpr std::size_t most_other_packets = 1024;
constexpr std::int64_t most_bytes_to_scan = std::int64_t{512} << 20;

/// The stream's base rate where it is about constant, and else its mean.
double nominal_rate(const Demuxer& demuxer) {
    const AVStream& stream = demuxer.video();
    const auto value = [](AVRational rate) { return rate.num > 0 && rate.den > 0 ? av_q2d(rate) : 0; };
    const double base = value(stream.r_frame_rate);
    double mean = value(stream.avg_frame_rate);
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 11, 100)
    // Here the mean rate of a bare stream is a default of 25, whatever its headers say.
    const AVInputFormat& format = *demuxer.format().iformat;
    const double coded = value(stream.codecpar->framerate);
    if ((format.flags & AVFMT_NOTIMESTAMPS) != 0 && coded > 0) mean = coded;
    if (std::string_view(format.name) == "m4v") mean = base;
#endif
    if (mean > 0 && mean <= 1000) return std::abs(base - mean) < 0.05 * mean ? base : mean;
    return base > 0 && base <= 240 ? base : assumed_frame_rate;
}

std::int64_t stamp_of(const AVPacket& packet) {
    return packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts;
}

bool is_key(const AVPacket& packet) {
    return (packet.flags & AV_PKT_FLAG_KEY) != 0;
}

}  // namespace

VideoReader::VideoReader(const std::string& input, Backend& backend, BufferPool& pinned, const SourceOptions& options)
    : demuxer_(input, options.stop),
      decoder_(demuxer_, backend, pinned, options),
      frame_rate_(nominal_rate(demuxer_)),
      clock_(frame_rate_) {
    look_at_first_packets();
    if (packets_.empty()) return;
    has_one_picture_ = packets_.size() == 1;
    const auto like_first = [this](const PacketPtr& packet) { return stamp_of(*packet) == stamp_of(*packets_[0]); };
    counts_frames_ = (demuxer_.format().iformat->flags & AVFMT_NOTIMESTAMPS) != 0 ||
                     (!has_one_picture_ && std::all_of(packets_.begin(), packets_.end(), like_first));
}

void VideoReader::look_at_first_packets() {
    while (packets_.size() < packets_to_look_at) {
        PacketPtr packet = read_video_packet();
        if (!packet) break;
        packets_.push_back(std::move(packet));
    }
    forgiving_ = !packets_.empty() && !is_key(*packets_.front());
}

void VideoReader::pass_other_packets(std::function<void(PacketPtr)> take) {
    take_other_ = std::move(take);
    for (PacketPtr& packet : std::exchange(others_, {})) take_other_(std::move(packet));
}

PacketPtr VideoReader::read_video_packet() {
    while (PacketPtr packet = demuxer_.read()) {
        has_jumped_ = has_jumped_ || demuxer_.has_jumped();
        if (packet->stream_index == demuxer_.video().index) return packet;
        if (take_other_) {
            take_other_(std::move(packet));
        } else if (!demuxer_.seekable()) {
            others_.push_back(std::move(packet));
            if (others_.size() > most_other_packets) others_.pop_front();
        }
    }
    return nullptr;
}

PacketPtr VideoReader::next_packet() {
    if (packets_.empty()) return read_video_packet();
    PacketPtr packet = std::move(packets_.front());
    packets_.pop_front();
    return packet;
}

AvFramePtr VideoReader::next() {
    while (true) {
        if (AvFramePtr frame = conformer_.pull()) {
            if (given_ && Time(frame->pts) <= *given_) continue;
            given_ = Time(frame->pts);
            return frame;
        }
        if (AvFramePtr frame = decoder_.receive()) {
            accept(std::move(frame));
        } else if (decoder_.lost_place()) {
            find_place_again();
        } else if (drained_) {
            note_failure();
            if (!conformer_.finish()) return nullptr;
        } else {
            PacketPtr packet = next_packet();
            drained_ = !packet;
            decoder_.send(std::move(packet));
        }
    }
}

void VideoReader::find_place_again() {
    const std::optional<Time> given = given_;
    const std::optional<Damage> earlier = damage();
    const Time place = given.value_or(Time{}) - std::chrono::seconds(1);
    if (place < Time{} || needs_order() || !restart_near(place, *given)) rewind();
    given_ = given;
    damage_ = earlier;
}

void VideoReader::accept(AvFramePtr frame) {
    const std::int64_t stamp = counts_frames_ ? AV_NOPTS_VALUE : frame->best_effort_timestamp;
    if (key_time_ != AV_NOPTS_VALUE && stamp < key_time_) return;
    key_time_ = AV_NOPTS_VALUE;
    last_time_ = clock_.next(stamp == AV_NOPTS_VALUE ? std::nullopt : std::optional(Time(stamp)));
    note_failure();
    forgiving_ = false;
    frame->pts = last_time_.count();
    conformer_.push(std::move(frame));
}

void VideoReader::note_failure() {
    std::string cause = decoder_.take_failure();
    if (!cause.empty() && !forgiving_ && !damage_) damage_ = Damage{last_time_, std::move(cause)};
}

std::optional<Damage> VideoReader::damage() const {
    const std::optional<Damage>& found = demuxer_.damage();
    // The demuxer's cause is the more telling, where both are of one place.
    return found && (!damage_ || found->time < damage_->time + std::chrono::milliseconds(500)) ? found : damage_;
}

void VideoReader::reset() {
    packets_.clear();
    decoder_.reset();
    conformer_.reset();
    clock_.reset();
    drained_ = false;
    given_.reset();
    key_time_ = AV_NOPTS_VALUE;
    damage_.reset();
}

bool VideoReader::restart_near(Time time, Time latest) {
    reset();
    if (!demuxer_.seek(time)) return false;
    while (PacketPtr packet = read_video_packet()) {
        if (packet->dts > latest.count()) return false;
        if (!is_key(*packet)) continue;
        key_time_ = stamp_of(*packet);
        if (key_time_ == AV_NOPTS_VALUE || key_time_ > latest.count()) return false;
        forgiving_ = true;
        packets_.push_back(std::move(packet));
        return true;
    }
    return false;
}

void VideoReader::rewind() {
    reset();
    demuxer_.rewind();
    look_at_first_packets();
}

std::optional<Time> VideoReader::find_duration() const {
    const std::optional<Time> stated = counts_frames_ ? std::nullopt : demuxer_.stated_duration();
    AVIOContext* file = demuxer_.format().pb;
    if (stated || demuxer_.kind() != InputKind::file || !demuxer_.seekable()) return stated;
    if (!file || avio_size(file) > most_bytes_to_scan) return std::nullopt;

    Demuxer scan(demuxer_.input());
    long frames = 0;
    Time last{};
    while (const PacketPtr packet = scan.read()) {
        if (packet->stream_index != scan.video().index) continue;
        ++frames;
        last = std::max(last, Time(stamp_of(*packet)));
    }
    return counts_frames_ ? time_of_frame(frames, frame_rate_) : last + time_of_frame(1, frame_rate_);
}

}  // namespace filterdeck
