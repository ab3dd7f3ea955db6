#include "app/media/file_sinks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "core/error.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

// Browsers show a GIF's frame for a tenth of a second if it asks for less than this.
constexpr Time shortest_gif_frame = 20ms;

class VideoSink final : public Sink {
public:
    VideoSink(const EncoderSpec& spec, const std::string& url, VideoReader* reader, Excerpt excerpt, Notes& notes)
        : excerpt_(excerpt),
          shortest_frame_(spec.format->is("gif") ? shortest_gif_frame : Time{}),
          muxer_(*spec.format, spec.output),
          encoder_(
              spec, muxer_.wants_global_header(), notes,
              [this](PacketPtr packet) { muxer_.write(std::move(packet), stream_, encoder_.context().time_base); }),
          stream_(muxer_.add_encoded(encoder_.context())) {
        if (time_of_frame(1, spec.frame_rate) < shortest_frame_) {
            notes.emplace_back("a GIF shows at most 50 frames a second, so some are left out");
        }
        if (reader) tracks_.emplace(*reader, *spec.format, muxer_, excerpt, notes);
        muxer_.start(url);
    }

    Packing packing() const override { return encoder_.packing(); }

    void write(const Frame& frame) override {
        Time begin = std::max(frame.time, excerpt_.start) - excerpt_.start;
        const Time end = std::min(frame.time + frame.duration, excerpt_.end.value_or(Time::max())) - excerpt_.start;
        if (end <= earliest_) return;
        begin = std::max(begin, earliest_);
        earliest_ = begin + shortest_frame_;
        if (tracks_) tracks_->write_until(frame.time);
        encoder_.encode(frame, begin, std::max(end - begin, shortest_frame_));
    }

    void finish(std::optional<Time> cut) override {
        encoder_.finish();
        if (tracks_) tracks_->finish(cut);
        muxer_.finish();
    }

private:
    Excerpt excerpt_;
    Time shortest_frame_;
    Time earliest_{};  ///< For the next frame, in the output.
    Muxer muxer_;
    VideoEncoder encoder_;
    const AVStream& stream_;
    std::optional<KeptTracks> tracks_;
};

class StillSink final : public Sink {
public:
    StillSink(const EncoderSpec& spec, StagedOutput& output, Notes& notes)
        : encoder_(spec, false, notes, [&output, name = spec.output](PacketPtr packet) {
              std::ofstream file(output.next_file(), std::ios::binary);
              file.write(reinterpret_cast<const char*>(packet->data), packet->size);
              file.close();
              if (!file) throw Error(fmt::format("cannot write {}: {}", name, std::strerror(errno)));
          }) {}

    Packing packing() const override { return encoder_.packing(); }
    void write(const Frame& frame) override { encoder_.encode(frame, frame.time, frame.duration); }
    void finish(std::optional<Time> /*cut*/) override { encoder_.finish(); }

private:
    VideoEncoder encoder_;
};

}  // namespace

std::unique_ptr<Sink> open_video_sink(const EncoderSpec& spec, const std::string& url, VideoReader* reader,
                                      Excerpt excerpt, Notes& notes) {
    return std::make_unique<VideoSink>(spec, url, reader, excerpt, notes);
}

std::unique_ptr<Sink> open_still_sink(const EncoderSpec& spec, StagedOutput& output, Notes& notes) {
    return std::make_unique<StillSink>(spec, output, notes);
}

}  // namespace filterdeck
