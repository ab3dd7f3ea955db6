#include "app/media/kept_tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/pipeline/channel.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

// A subtitle that shows at the start may have begun long before it.
constexpr Time look_back = 30s;

// This much sound before the source's start primes its decoder. Any more was trimmed off by an editor.
constexpr Time priming = 100ms;

// How far apart in a file the packets of one moment may lie.
constexpr Time interleaving = 2s;

// Hours of sound. The queue grows only while a pipe's video has paused or ended.
constexpr std::size_t most_passed_packets = std::size_t{1} << 20;

Time time_of(const AVPacket& packet) {
    return Time(packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts);
}

}  // namespace

struct KeptTracks::Passed {
    Channel<PacketPtr> packets{most_passed_packets};
    std::set<int> streams;
};

KeptTracks::KeptTracks(VideoReader& reader, const OutputFormat& format, Muxer& muxer, Excerpt excerpt, Notes& notes)
    : muxer_(muxer), start_(excerpt.start), end_(excerpt.end) {
    std::set<std::string> lost;
    for (const AVStream* stream : streams_of(reader.demuxer().format())) {
        const bool is_sound = stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
        if (!is_sound && stream->codecpar->codec_type != AVMEDIA_TYPE_SUBTITLE) continue;
        if (std::unique_ptr<Track> track = add_track(*stream, format, muxer)) {
            kept_[stream->index] = {std::move(track), is_sound};
        } else {
            lost.insert(
                fmt::format("{} {}", avcodec_get_name(stream->codecpar->codec_id), is_sound ? "sound" : "subtitles"));
        }
    }
    for (const std::string& what : lost)
        notes.push_back(fmt::format("left out the {}, which .{} cannot hold", what, format.extension));
    const Time length = std::min(end_.value_or(Time::max()) - start_, excerpt.likely_length.value_or(Time::max()));
    if (format.audio_encoder) copy_chapters(reader.demuxer(), length);
    if (kept_.empty()) return;
    if (reader.demuxer().seekable()) {
        open_own_demuxer(reader);
        return;
    }
    passed_ = std::make_shared<Passed>();
    for (const auto& [index, kept] : kept_) passed_->streams.insert(index);
    reader.pass_other_packets([passed = passed_](PacketPtr packet) {
        if (passed->streams.contains(packet->stream_index)) passed->packets.push_newest(std::move(packet));
    });
}

void KeptTracks::open_own_demuxer(const VideoReader& reader) {
    demuxer_.emplace(reader.demuxer().input());
    if (start_ > look_back && !reader.needs_order() && !demuxer_->seek(start_ - look_back)) demuxer_->rewind();
    // Where the clock may jump, it must be mended from the same packets as the video's was.
    if (demuxer_->may_jump()) return;
    for (AVStream* stream : streams_of(demuxer_->format())) {
        if (!kept_.contains(stream->index)) stream->discard = AVDISCARD_ALL;
    }
}

void KeptTracks::copy_chapters(const Demuxer& input, Time length) {
    AVFormatContext& output = muxer_.context();
    for (const AVChapter* chapter : std::span(input.format().chapters, input.format().nb_chapters)) {
        const Time begin = std::max(input.time_of(chapter->start, chapter->time_base) - start_, Time{});
        const Time end = std::min(input.time_of(chapter->end, chapter->time_base) - start_, length);
        if (end <= begin) continue;
        auto* copy = static_cast<AVChapter*>(allocated(av_mallocz(sizeof(AVChapter))));
        auto count = static_cast<int>(output.nb_chapters);
        check(av_dynarray_add_nofree(&output.chapters, &count, copy), "chapters");
        output.nb_chapters = count;
        copy->id = count;
        copy->time_base = {1, 1000};
        copy->start = to_ticks(begin, copy->time_base);
        copy->end = to_ticks(end, copy->time_base);
        check(av_dict_set(&copy->metadata, "title", tag(chapter->metadata, "title").c_str(), 0), "chapters");
    }
}

bool KeptTracks::has_packet() {
    while (!packet_ || !kept_.contains(packet_->stream_index)) {
        packet_ = demuxer_ ? demuxer_->read() : passed_ ? passed_->packets.try_pop().value_or(nullptr) : nullptr;
        if (!packet_) return false;
    }
    return true;
}

void KeptTracks::write_packet(std::optional<Time> cut) {
    PacketPtr packet = std::move(packet_);
    const Kept& kept = kept_.at(packet->stream_index);
    Time begin = time_of(*packet);
    Time end = begin + Time(packet->duration);
    if (cut && begin >= *cut) return;
    if (end <= start_ - (start_ == Time{} ? priming : Time{})) return;
    if (!kept.is_sound) {
        begin = std::max(begin, start_);
        end = std::min(end, cut.value_or(end));
        packet->pts = packet->dts = begin.count();
        packet->duration = std::max(end - begin, Time{}).count();
    }
    shift_times(*packet, -start_);
    kept.track->write(std::move(packet));
}

void KeptTracks::write_until(Time time) {
    while (has_packet() && time_of(*packet_) < time) write_packet(end_);
}

void KeptTracks::finish(std::optional<Time> cut) {
    while (has_packet() && (!cut || time_of(*packet_) < *cut + interleaving)) write_packet(cut);
    for (const auto& [index, kept] : kept_) kept.track->write(nullptr);
}

}  // namespace filterdeck
