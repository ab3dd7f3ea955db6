#include "app/media/demuxer.hpp"

extern "C" {
#include <libavutil/opt.h>
}

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "app/media/av_picture.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr std::chrono::seconds network_timeout{10};

std::string timeout_text() {
    return fmt::format("no answer for {} seconds", network_timeout.count());
}

bool is_real_video(const AVStream& stream) {
    // FFmpeg would draw a text file as a terminal shows it.
    const AVCodecID codec = stream.codecpar->codec_id;
    const bool text = codec == AV_CODEC_ID_ANSI || codec == AV_CODEC_ID_BINTEXT || codec == AV_CODEC_ID_XBIN ||
                      codec == AV_CODEC_ID_IDF;
    return stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO && !text &&
           (stream.disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
}

/// The first video that is marked as the default, else the first of all.
const AVStream* main_video(const AVFormatContext& format) {
    const auto rank = [](const AVStream& stream) {
        return std::pair(stream.codecpar->width > 0, (stream.disposition & AV_DISPOSITION_DEFAULT) != 0);
    };
    const AVStream* best = nullptr;
    for (const AVStream* stream : streams_of(format)) {
        if (is_real_video(*stream) && (!best || rank(*stream) > rank(*best))) best = stream;
    }
    return best;
}

Time start_of(const AVStream& stream) {
    return stream.start_time == AV_NOPTS_VALUE ? Time{} : to_time(stream.start_time, stream.time_base);
}

/// The earlier of picture and sound. Sound before zero only primes its decoder.
Time find_origin(const AVFormatContext& format, const AVStream& video) {
    Time origin = start_of(video);
    for (const AVStream* stream : streams_of(format)) {
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO && stream->start_time != AV_NOPTS_VALUE) {
            origin = std::min(origin, std::max(start_of(*stream), Time{}));
        }
    }
    return origin;
}

}  // namespace

Demuxer::Demuxer(std::string input, const std::atomic<bool>* stop)
    : input_(std::move(input)), name_(shown_name(input_)), kind_(kind_of(input_)), stop_(stop) {
    if (kind_ == InputKind::standard_input) standard_input_ = open_standard_input(interrupt_);
    open();
    probe();
}

int Demuxer::should_stop(void* self) {
    const auto& demuxer = *static_cast<const Demuxer*>(self);
    return demuxer.interrupted() || std::chrono::steady_clock::now() > demuxer.deadline_.load() ? 1 : 0;
}

void Demuxer::start_waiting() {
    if (kind_ == InputKind::url) deadline_ = std::chrono::steady_clock::now() + network_timeout;
}

void Demuxer::open() {
    AVFormatContext* context = allocated(avformat_alloc_context());
    context->interrupt_callback = interrupt_;
    context->pb = standard_input_.get();
    Options options;
    options.set("pattern_type", "none");  // A % in a still's name is only a %.
    const std::string url = kind_ == InputKind::url ? input_ : standard_input_ ? "pipe:" : "file:" + input_;

    start_waiting();
    const Complaint complaint;
    const int result = avformat_open_input(&context, url.c_str(), nullptr, options.get());
    if (result < 0 && should_stop(this) != 0) throw Error(fmt::format("cannot open {}: {}", name_, timeout_text()));
    if (result == AVERROR_INVALIDDATA || result == AVERROR_EOF || result == AVERROR(EINVAL)) {
        const std::string detail = complaint.text().empty() ? "" : fmt::format(" ({})", complaint.text());
        throw Error(fmt::format("cannot open {}: it is not a video or still, or it is damaged{}", name_, detail));
    }
    check(result, "cannot open " + name_);
    format_.reset(context);
}

void Demuxer::probe() {
    // The frames that are decoded here are thrown away, so they may as well be rough.
    std::vector<AVDictionary*> options(format_->nb_streams);
    for (AVDictionary*& entries : options) av_dict_set(&entries, "skip_loop_filter", "all", 0);
    const Complaint complaint(format_.get());
    start_waiting();
    const int result = avformat_find_stream_info(format_.get(), options.data());
    for (AVDictionary*& entries : options) av_dict_free(&entries);
    check(result, "cannot read " + name_);
    probe_complaint_ = complaint.text();

    const AVStream* stream = main_video(*format_);
    if (!stream) throw Error(fmt::format("cannot open {}: it has no video", name_));
    check_frame_size({stream->codecpar->width, stream->codecpar->height}, name_);
    video_index_ = stream->index;
    origin_ = find_origin(*format_, *stream);
}

bool Demuxer::seekable() const {
    // Stills and playlists open their files themselves.
    if (!format_->pb) return kind_ == InputKind::file;
    if (std::string_view(format_->iformat->name) == "hls") return format_->duration > 0;
    return (format_->pb->seekable & AVIO_SEEKABLE_NORMAL) != 0;
}

std::optional<Time> Demuxer::stated_duration() const {
    if (format_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) return std::nullopt;
    if (video().duration > 0) return start_of(video()) + to_time(video().duration, video().time_base) - origin_;
    // Without a duration for each stream, the container's is the time at which the last one ends.
    const Time whole = to_time(std::max<std::int64_t>(format_->duration, 0), {1, AV_TIME_BASE});
    if (whole == Time{}) return std::nullopt;
    return whole > origin_ ? whole - origin_ : whole;
}

PacketPtr Demuxer::read() {
    PacketPtr packet(allocated(av_packet_alloc()));
    const Complaint complaint(format_.get());
    start_waiting();
    int result = 0;
    do {
        result = av_read_frame(format_.get(), packet.get());
    } while (result == AVERROR(EAGAIN) && should_stop(this) == 0);

    // A recording that never stated its length may stop anywhere.
    if (!complaint.text().empty() && (result >= 0 || stated_duration())) note_damage(complaint.text());
    if (result < 0) {
        note_end(result);
        return nullptr;
    }
    retime(*packet);
    if (packet->pos >= 0) std::tie(last_position_, last_size_) = std::pair(packet->pos, packet->size);
    note_loss(*packet);
    return packet;
}

void Demuxer::retime(AVPacket& packet) {
    const AVStream& stream = *format_->streams[packet.stream_index];
    av_packet_rescale_ts(&packet, stream.time_base, nanoseconds);
    Time shift = -origin_;
    const bool steady = packet.stream_index == video_index_ || stream.codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
    if (may_jump() && steady && packet.dts != AV_NOPTS_VALUE) {
        shift += splicer_.shift(packet.stream_index, Time(packet.dts), Time(packet.duration));
    }
    shift_times(packet, shift);
    if (packet.stream_index == video_index_) reached_ = Time(std::max({packet.pts, packet.dts, reached_.count()}));
}

void Demuxer::note_damage(const std::string& cause) {
    if (!damage_ && !interrupted()) damage_ = Damage{reached_, cause};
}

void Demuxer::note_loss(const AVPacket& packet) {
    const bool lost = may_jump() ? packet.stream_index == video_index_ && losses_.shows_loss(packet, has_jumped())
                                 : (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
    if (lost) note_damage("data is missing");
}

void Demuxer::note_end(int result) {
    if (should_stop(this) != 0) note_damage(timeout_text());
    AVIOContext* io = format_->pb;
    if (result == AVERROR_EOF && io && io->error < 0) result = io->error;
    // HTTP calls it an error when a server ends a stream of no stated size.
    const bool closed = result == AVERROR(EIO) && kind_ == InputKind::url && io && avio_size(io) <= 0;
    if (result != AVERROR_EOF && !closed) note_damage(error_text(result));
    if (!probe_complaint_.empty() && stated_duration()) note_damage(probe_complaint_);
    if (io && kind_ != InputKind::url && ends_early()) note_damage("it ends early");
}

bool Demuxer::ends_early() const {
    const std::int64_t size = seekable() ? avio_size(format_->pb) : avio_tell(format_->pb);
    const AVIndexEntry* last = avformat_index_get_entry(&video(), avformat_index_get_entries_count(&video()) - 1);
    if (last && last->pos >= size) return true;
    // These state no length, but show whether their last piece is whole.
    const std::string_view container = format_->iformat->name;
    if (container == "gif" && avio_seek(format_->pb, size - 1, SEEK_SET) >= 0) {
        const int last_byte = avio_r8(format_->pb);
        return last_byte != ';' && last_byte != 0;
    }
    if (container == "yuv4mpegpipe") return last_size_ > 0 && size > last_position_ + last_size_;
    std::int64_t piece = 0;
    const bool transport = av_opt_get_int(format_.get(), "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &piece) >= 0;
    return transport && piece > 0 && size % piece != 0 && (size - last_position_) % piece != 0;
}

void Demuxer::forget_place() {
    splicer_ = {};
    reached_ = {};
    last_size_ = 0;
    losses_ = {};
    damage_.reset();
}

bool Demuxer::seek(Time time) {
    start_waiting();
    forget_place();
    const std::int64_t ticks =
        av_rescale_q_rnd((time + origin_).count() + 1, nanoseconds, video().time_base, AV_ROUND_DOWN);
    return av_seek_frame(format_.get(), video_index_, ticks, AVSEEK_FLAG_BACKWARD) >= 0;
}

void Demuxer::rewind() {
    open();
    probe();
    forget_place();
}

bool Demuxer::no_key_frame_between(Time from, Time to) const {
    const std::int64_t ticks = to_ticks(to + origin_, video().time_base);
    const AVIndexEntry* before = avformat_index_get_entry_from_timestamp(&video(), ticks, AVSEEK_FLAG_BACKWARD);
    // An index that is built while reading says nothing of what lies beyond its last entry.
    const bool covered = av_index_search_timestamp(&video(), ticks, AVSEEK_FLAG_ANY) >= 0;
    return before && covered && time_of(before->timestamp, video().time_base) <= from;
}

}  // namespace filterdeck
