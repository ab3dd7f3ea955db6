#include "app/media/speaker.hpp"

#include <algorithm>

#include "app/media/audio_stream.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

class PortAudioSpeaker final : public Speaker {
public:
    int sample_rate() const override { return stream_.sample_rate(); }

    Time write(std::span<const float> samples) override {
        if (Pa_IsStreamStopped(stream_.get()) == 1) check_audio(Pa_StartStream(stream_.get()));
        const PaError result = Pa_WriteStream(stream_.get(), samples.data(), samples.size() / channels);
        if (result != paOutputUnderflowed) check_audio(result);
        const double room =
            static_cast<double>(std::max(Pa_GetStreamWriteAvailable(stream_.get()), 0L)) / sample_rate();
        const std::chrono::duration<double> queued(
            std::max(Pa_GetStreamInfo(stream_.get())->outputLatency - room, 0.0));
        return std::chrono::duration_cast<Time>(queued);
    }

    void stop() override {
        if (Pa_IsStreamStopped(stream_.get()) == 0) check_audio(Pa_AbortStream(stream_.get()));
    }

private:
    AudioStream stream_{AudioStream::Way::out, channels};
};

}  // namespace

std::unique_ptr<Speaker> open_default_speaker() {
    try {
        return std::make_unique<PortAudioSpeaker>();
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace filterdeck
