#include "app/media/sound_player.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/media/audio_decoder.hpp"
#include "app/media/demuxer.hpp"
#include "app/media/input.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using OpenSpeaker = std::function<std::unique_ptr<Speaker>()>;

constexpr int samples_per_write = 512;

// Decoders need a little sound before their output is right.
constexpr Time lead_in = 200ms;

Time scaled(Time time, double factor) {
    return std::chrono::duration_cast<Time>(time * factor);
}

/// Decodes and writes on a thread of its own, so that no call waits for the file or the device.
class SoundPlayer final : public Sound {
public:
    SoundPlayer(std::unique_ptr<Demuxer> demuxer, int track, OpenSpeaker open_speaker)
        : demuxer_(std::move(demuxer)),
          track_(track),
          open_speaker_(std::move(open_speaker)),
          thread_([this] { work(); }) {}

    ~SoundPlayer() override {
        demuxer_->interrupt();
        ask({.quit = true});
    }

    void play(Time time, double speed) override { ask({.from = time, .speed = speed}); }
    void pause() override { ask({}); }
    void set_volume(float volume) override { volume_ = volume; }

    std::optional<Time> position() const override {
        const std::lock_guard lock(mutex_);
        if (!request_.from || !has_speaker_ || ended_) return std::nullopt;
        const Time left = std::max<Time>(written_.heard_at - Clock::now(), Time{});
        return *request_.from + scaled(std::max(written_.length - left, Time{}), request_.speed);
    }

private:
    struct Request {
        std::optional<Time> from{};  ///< Nothing pauses.
        double speed = 1;
        bool quit = false;
    };

    /// The sound given to the speaker for the current request.
    struct Written {
        Time length{};
        Clock::time_point heard_at{};  ///< Its end.
    };

    void ask(const Request& request) {
        const std::lock_guard lock(mutex_);
        request_ = request;
        written_ = {};
        ended_ = false;
        superseded_ = true;
        changed_.notify_all();
    }

    void work() {
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [this] { return superseded_.load(); });
            superseded_ = false;
            const Request request = request_;
            if (request.quit) return;
            lock.unlock();
            serve(request);
            lock.lock();
            if (!changed_.wait_until(lock, written_.heard_at, [this] { return superseded_.load(); })) ended_ = true;
        }
    }

    void serve(const Request& request) {
        try {
            if (speaker_) speaker_->stop();
            if (request.from && open_speaker_) speaker_ = std::exchange(open_speaker_, nullptr)();
            has_speaker_ = speaker_ != nullptr;
            if (request.from && speaker_) play_from(*request.from, request.speed);
        } catch (const std::exception&) {
            // The picture goes on in silence.
        }
    }

    /// The first packet of the track that is needed to play from `time`.
    PacketPtr seek(Time time) {
        for (Time back = lead_in; back <= time + 1s && !demuxer_->has_jumped(); back = 4 * back) {
            PacketPtr packet = demuxer_->seek(std::max(time - back, Time{})) ? next_packet() : nullptr;
            if (packet && packet->pts != AV_NOPTS_VALUE && Time(packet->pts) <= time) return packet;
        }
        demuxer_->rewind();
        return next_packet();
    }

    PacketPtr next_packet() {
        PacketPtr packet = demuxer_->read();
        while (packet && packet->stream_index != track_) packet = demuxer_->read();
        return packet;
    }

    void play_from(Time time, double speed) {
        PacketPtr packet = seek(time);
        const Clock::time_point began = Clock::now();
        AudioDecoder decoder(*demuxer_->format().streams[track_]->codecpar,
                             {.sample_rate = speaker_->sample_rate(), .frame_size = samples_per_write, .speed = speed},
                             [&](AvFramePtr frame) { write(*frame, began); });
        for (; packet && !superseded_; packet = next_packet()) {
            if (packet->pts != AV_NOPTS_VALUE && Time(packet->pts + packet->duration) < time - lead_in) continue;
            shift_times(*packet, -time);
            decoder.decode(packet.get());
        }
        if (!superseded_) decoder.decode(nullptr);
    }

    void write(AVFrame& frame, Clock::time_point began) {
        if (superseded_) return;
        check(av_frame_make_writable(&frame), "sound");
        const std::span samples(reinterpret_cast<float*>(frame.data[0]), frame.nb_samples * Speaker::channels);
        const float volume = volume_;
        for (float& sample : samples) sample *= volume;
        const Time delay = speaker_->write(samples);

        std::unique_lock lock(mutex_);
        if (superseded_) return;
        written_.length += to_time(frame.nb_samples, {1, frame.sample_rate});
        // A dummy device takes sound as fast as it comes, and the picture must not race after it.
        const Clock::time_point soonest = began + scaled(written_.length, 0.995);
        written_.heard_at = std::max(Clock::now() + delay, soonest);
        changed_.wait_until(lock, soonest - 500ms, [this] { return superseded_.load(); });
    }

    std::unique_ptr<Demuxer> demuxer_;
    int track_;
    OpenSpeaker open_speaker_;
    std::unique_ptr<Speaker> speaker_;
    std::atomic<bool> has_speaker_ = false;
    std::atomic<float> volume_ = 1;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Request request_;
    std::atomic<bool> superseded_ = false;  ///< A request waits.
    Written written_;
    bool ended_ = false;
    std::jthread thread_;
};

}  // namespace

std::unique_ptr<Sound> open_sound_on(const std::string& input, OpenSpeaker open_speaker) {
    // The sound is read apart from the picture, which a pipe or a broadcast does not allow.
    const InputKind kind = kind_of(input);
    const bool reopens = kind == InputKind::file ? std::filesystem::is_regular_file(input) && !is_still_name(input)
                                                 : kind == InputKind::url && input.starts_with("http");
    if (!reopens) return nullptr;
    auto demuxer = std::make_unique<Demuxer>(input);
    const int track =
        av_find_best_stream(&demuxer->format(), AVMEDIA_TYPE_AUDIO, -1, demuxer->video().index, nullptr, 0);
    if (track < 0 || !demuxer->seekable()) return nullptr;
    return std::make_unique<SoundPlayer>(std::move(demuxer), track, std::move(open_speaker));
}

std::unique_ptr<Sound> open_sound(const std::string& input) {
    return open_sound_on(input, open_default_speaker);
}

}  // namespace filterdeck
