#include "app/media/file_source.hpp"

extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/imgutils.h>
}

#include <fmt/core.h>

#include <algorithm>

#include "app/media/av_picture.hpp"
#include "app/media/nvdec.hpp"
#include "app/media/pinned_frames.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

// Decoding on through this many frames is quicker than starting again from a key frame.
constexpr long frames_to_decode_through = 12;
constexpr long lead_in_frames = 4;

// FFmpeg loses the last frame of H.264 if it starts at an open group of pictures this near the end.
constexpr long most_reordered_frames = 16;

/// Such streams are sent as they happen, whether or not we keep up.
bool is_broadcast(const std::string& url) {
    constexpr std::string_view schemes[] = {"rtsp", "rtp", "rtmp", "udp", "srt"};
    return std::any_of(std::begin(schemes), std::end(schemes), [&](auto scheme) { return url.starts_with(scheme); });
}

bool has_sound(const AVFormatContext& format) {
    const auto streams = streams_of(format);
    return std::any_of(streams.begin(), streams.end(),
                       [](const AVStream* stream) { return stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO; });
}

ColorSpace color_space_of(const AVFrame& picture) {
    ColorSpace space;
    if (color_of(picture).transfer != Transfer::sdr) return space;
    const auto is_stated = [](int code) { return code == 1 || code > 3; };  // In H.273, as both enums are.
    if (is_stated(picture.color_primaries)) space.primaries = picture.color_primaries;
    if (is_stated(picture.color_trc)) space.transfer = picture.color_trc;
    if (const AVFrameSideData* icc = av_frame_get_side_data(&picture, AV_FRAME_DATA_ICC_PROFILE)) {
        const std::string_view profile(reinterpret_cast<const char*>(icc->data), icc->size);
        if (profile.size() > 20 && profile.substr(16, 4) == "RGB ") space.icc_profile = profile;
    }
    return space;
}

AVPixelFormat stored_format(const AVFrame& picture) {
    if (!picture.hw_frames_ctx) return static_cast<AVPixelFormat>(picture.format);
    return reinterpret_cast<const AVHWFramesContext*>(picture.hw_frames_ctx->data)->sw_format;
}

}  // namespace

FileSource::FileSource(const std::string& input, Backend& backend, BufferPool host, const SourceOptions& options)
    : backend_(backend),
      host_(std::move(host)),
      device_(backend, Memory::device),
      reader_(input, backend, host_, options),
      orientation_(orientation_of(display_matrix(reader_.demuxer().video()))) {
    const Demuxer& demuxer = reader_.demuxer();
    if (!look_ahead(1)) {
        const bool piped_mp4 =
            !demuxer.seekable() && std::string_view(demuxer.format().iformat->name).starts_with("mov");
        throw Error(fmt::format("cannot open {}: {}", demuxer.name(),
                                piped_mp4 ? "an MP4 with its index at the end must be read as a file"
                                          : "no frame of it decodes, so it is damaged or not a video or still"));
    }
    const AVFrame& first = *ahead_.front();
    first_time_ = Time(first.pts);
    color_space_ = color_space_of(first);
    info_.name = demuxer.name();
    info_.size = describe_frame(first).upright_size();
    info_.seekable = demuxer.seekable();
    info_.live = options.real_time && demuxer.kind() == InputKind::url && is_broadcast(input);
    info_.still = reader_.has_one_picture() && !has_sound(demuxer.format());
    if (info_.still) return;
    info_.frame_rate = reader_.frame_rate();
    info_.duration = reader_.find_duration();
}

SourceInfo FileSource::info() const {
    SourceInfo info = info_;
    info.decoder = reader_.decoder().name();
    return info;
}

bool FileSource::look_ahead(std::size_t frames) {
    while (ahead_.size() < frames) {
        AvFramePtr picture = reader_.next();
        if (!picture) return false;
        ahead_.push_back(std::move(picture));
    }
    return true;
}

std::optional<Frame> FileSource::read() {
    // A frame lasts until the next one, but a live frame should not wait for that.
    look_ahead(info_.live ? 1 : 2);
    if (reader_.demuxer().interrupted()) return std::nullopt;
    if (ahead_.empty()) {
        if (const std::string damage = damage_before(Time::max()); !damage.empty()) throw Error(damage);
        return std::nullopt;
    }
    AvFramePtr picture = std::move(ahead_.front());
    ahead_.pop_front();

    Frame frame = describe_frame(*picture);
    frame.duration = ahead_.empty() ? duration_of(*picture) : Time(ahead_.front()->pts) - frame.time;
    if (ahead_.empty() && (frame.duration <= 1ms || reader_.counts_frames())) {
        frame.duration = time_of_frame(1, reader_.frame_rate());
    }
    return picture->hw_frames_ctx ? copied_on_device(*picture, frame) : on_host(std::move(picture), frame);
}

std::string FileSource::damage_before(Time time) const {
    const std::optional<Damage> damage = reader_.damage();
    if (!damage || damage->time >= time) return {};
    return fmt::format("{} is damaged or cut short at {:.2f} s: {}", info_.name, seconds(damage->time), damage->cause);
}

void FileSource::seek(Time time) {
    time = std::max(time, first_time_);
    const auto within_reach = [&](Time next) {
        return next <= time &&
               (reader_.needs_order() || time - next < time_of_frame(frames_to_decode_through, reader_.frame_rate()) ||
                reader_.demuxer().no_key_frame_between(next, time));
    };
    if (ahead_.empty() || !within_reach(Time(ahead_.front()->pts))) restart_before(time);
    while (look_ahead(2) && Time(ahead_[1]->pts) <= time) ahead_.pop_front();
}

void FileSource::restart_before(Time time) {
    const Time lead_in = reader_.needs_lead_in() ? time_of_frame(lead_in_frames, reader_.frame_rate()) : Time{};
    const Time latest = std::max(time - lead_in, first_time_);
    const bool reorders = reader_.demuxer().video().codecpar->video_delay > 0;
    const Time tail = reorders ? time_of_frame(most_reordered_frames, reader_.frame_rate()) : Time{};
    Time aim = info_.duration ? std::min(std::max(*info_.duration - tail, first_time_), latest) : latest;
    // Containers without an index land anywhere near, so go further back until a frame comes out in time.
    for (Time step = 250ms; !info_.still && !reader_.needs_order() && aim >= first_time_ - 1s; step *= 2) {
        ahead_.clear();
        if (reader_.restart_near(aim, latest) && look_ahead(1) && Time(ahead_.front()->pts) <= latest) return;
        aim -= step;
    }
    ahead_.clear();
    reader_.rewind();
}

Frame FileSource::describe_frame(const AVFrame& picture) {
    // What is still to be cropped is an NVDEC frame's left and top.
    const Size size{picture.width - static_cast<int>(picture.crop_left),
                    picture.height - static_cast<int>(picture.crop_top)};
    check_frame_size(size, reader_.demuxer().name());
    orientation_ = orientation_of(picture).value_or(orientation_);
    Frame frame{.format = from_av(stored_format(picture)).value(),
                .size = size,
                .color = color_of(picture),
                .orientation = orientation_,
                .time = Time(picture.pts)};

    const AVRational stated = reader_.demuxer().video().sample_aspect_ratio;
    const AVRational aspect = stated.num > 0 ? stated : picture.sample_aspect_ratio;
    if (aspect.num > 0 && aspect.den > 0) {
        const auto width =
            static_cast<int>(std::clamp<std::int64_t>(av_rescale(size.width, aspect.num, aspect.den), 1, INT_MAX));
        if (width != size.width) frame.shown = orientation_({width, size.height});
        check_frame_size(frame.shown, reader_.demuxer().name());
    }
    return frame;
}

// NVDEC has few surfaces and stops when they run out, so it gets each back at once. The copy takes microseconds.
Frame FileSource::copied_on_device(const AVFrame& picture, Frame frame) {
    const Frame copy = device_.frame(frame.format, frame.size);
    const Size cropped{static_cast<int>(picture.crop_left), static_cast<int>(picture.crop_top)};
    if (!queue_) queue_ = backend_.create_queue();
    wait_for_nvdec(picture);
    for (int plane = 0; plane < describe(frame.format).planes; ++plane) {
        const Size skip = plane_extent(frame.format, plane, cropped);
        const int pitch = picture.linesize[plane];
        queue_->copy({picture.data[plane] + skip.height * pitch + skip.width, pitch}, copy.planes[plane],
                     plane_extent(frame.format, plane, frame.size));
    }
    queue_->finish();
    frame.planes = copy.planes;
    frame.owner = copy.owner;
    frame.memory = Memory::device;
    return frame;
}

Frame FileSource::on_host(AvFramePtr picture, Frame frame) {
    const int planes = describe(frame.format).planes;
    const bool top_down = picture->linesize[0] > 0;
    if (top_down && (is_pooled(*picture) || !backend_.is_gpu())) {
        for (int plane = 0; plane < planes; ++plane)
            frame.planes[plane] = {picture->data[plane], picture->linesize[plane]};
        frame.owner = std::shared_ptr<AVFrame>(std::move(picture));
        return frame;
    }
    const Frame copy = host_.frame(frame.format, frame.size);
    for (int plane = 0; plane < planes; ++plane) {
        const Size extent = plane_extent(frame.format, plane, frame.size);
        av_image_copy_plane(copy.planes[plane].data, copy.planes[plane].pitch, picture->data[plane],
                            picture->linesize[plane], extent.width, extent.height);
    }
    frame.planes = copy.planes;
    frame.owner = copy.owner;
    return frame;
}

}  // namespace filterdeck
