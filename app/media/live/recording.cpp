#include "app/media/live/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "app/media/file_sinks.hpp"
#include "app/media/frame_clock.hpp"
#include "app/media/track.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

constexpr Time fragment_length = 500ms;
// Sound is timed by counting its samples, until the count is this far from the clock that times the pictures.
constexpr Time most_drift = 80ms;

/// A microphone's sound as a track.
class Voice {
public:
    Voice(std::unique_ptr<Microphone> microphone, const OutputFormat& format, Muxer& muxer)
        : microphone_(std::move(microphone)) {
        const std::unique_ptr<AVCodecParameters, FreeWith<avcodec_parameters_free>> samples(
            allocated(avcodec_parameters_alloc()));
        samples->codec_type = AVMEDIA_TYPE_AUDIO;
        samples->codec_id = AV_CODEC_ID_PCM_F32LE;
        samples->sample_rate = microphone_->sample_rate();
        av_channel_layout_default(&samples->ch_layout, 1);
        track_ = add_encoded_sound(*samples, format, muxer);
    }

    /// Writes what has been heard since `start`, the moment of the first picture.
    void catch_up(std::chrono::steady_clock::time_point start) {
        auto [samples, end] = microphone_->take();
        if (samples.empty() || end <= start) return;
        const Time length = time_of_frame(std::ssize(samples), microphone_->sample_rate());
        const Time by_clock = end - length - start;
        if (!reached_ || std::chrono::abs(by_clock - *reached_) > most_drift) reached_ = by_clock;

        // The encoder refuses what is not a number, and a faulty device must not end the recording.
        for (float& sample : samples) sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
        PacketPtr packet(allocated(av_packet_alloc()));
        check(av_new_packet(packet.get(), static_cast<int>(samples.size() * sizeof(float))), "cannot record sound");
        std::memcpy(packet->data, samples.data(), packet->size);
        packet->pts = packet->dts = reached_->count();
        *reached_ += length;
        track_->write(std::move(packet));
    }

    /// Gives the time that the sound has reached.
    Time finish() {
        track_->write(nullptr);
        return reached_.value_or(Time{});
    }

private:
    std::unique_ptr<Microphone> microphone_;
    std::unique_ptr<Track> track_;
    std::optional<Time> reached_;
};

class Recording final : public Sink {
public:
    Recording(const EncoderSpec& spec, std::unique_ptr<StagedOutput> file, std::unique_ptr<Microphone> microphone,
              Notes& notes)
        : notes_(notes),
          file_(std::move(file)),
          muxer_(*spec.format, spec.output),
          encoder_(
              spec, muxer_.wants_global_header(), notes,
              [this](PacketPtr packet) { muxer_.write(std::move(packet), stream_, encoder_.context().time_base); }),
          stream_(muxer_.add_encoded(encoder_.context())) {
        if (microphone) voice_.emplace(std::move(microphone), *spec.format, muxer_);
        muxer_.start("file:" + file_->next_file().string(), fragment_length);
    }

    Packing packing() const override { return encoder_.packing(); }

    void write(const Frame& frame) override {
        if (file_) {
            // Only now, so that a recording that never starts leaves no file and replaces none.
            std::exchange(file_, nullptr)->commit();
            start_ = frame.arrival;
        }
        if (voice_) voice_->catch_up(start_);
        end_file_if_it_fails([&] { encoder_.encode(frame, frame.time, frame.duration); });
        reached_ = frame.time;
    }

    void finish(std::optional<Time> /*cut*/) override {
        if (file_) return;
        if (voice_) {
            voice_->catch_up(start_);
            if (const Time heard = voice_->finish(); heard + 1s < reached_) {
                notes_.push_back(fmt::format("the microphone stopped after {:.0f} s", seconds(heard)));
            }
        }
        end_file_if_it_fails([this] { encoder_.finish(); });
        muxer_.finish();
    }

private:
    /// A GPU's encoder may go down with the GPU. What it has given so far still makes a whole file.
    void end_file_if_it_fails(const std::function<void()>& encode) {
        try {
            encode();
        } catch (const Error&) {
            muxer_.finish();
            throw;
        }
    }

    Notes& notes_;
    std::unique_ptr<StagedOutput> file_;  ///< Until the first frame.
    Muxer muxer_;
    VideoEncoder encoder_;
    const AVStream& stream_;
    std::optional<Voice> voice_;
    std::chrono::steady_clock::time_point start_;
    Time reached_{};
};

class Snapshot final : public Sink {
public:
    Snapshot(const EncoderSpec& spec, std::unique_ptr<StagedOutput> file, Notes& notes)
        : file_(std::move(file)), still_(open_still_sink(spec, *file_, notes)) {}

    Packing packing() const override { return still_->packing(); }
    void write(const Frame& frame) override { still_->write(frame); }

    void finish(std::optional<Time> cut) override {
        still_->finish(cut);
        file_->commit();
    }

private:
    std::unique_ptr<StagedOutput> file_;
    std::unique_ptr<Sink> still_;
};

}  // namespace

std::unique_ptr<Sink> open_recording(const EncoderSpec& spec, std::unique_ptr<StagedOutput> file,
                                     std::unique_ptr<Microphone> microphone, Notes& notes) {
    return std::make_unique<Recording>(spec, std::move(file), std::move(microphone), notes);
}

std::unique_ptr<Sink> open_snapshot(const EncoderSpec& spec, std::unique_ptr<StagedOutput> file, Notes& notes) {
    return std::make_unique<Snapshot>(spec, std::move(file), notes);
}

}  // namespace filterdeck
