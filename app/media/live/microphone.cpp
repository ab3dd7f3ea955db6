#include "app/media/live/microphone.hpp"

#include <mutex>
#include <utility>

#include "app/media/audio_stream.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

// About a minute, for a recording whose first picture is slow to come.
constexpr std::size_t most_samples_kept = 3'000'000;

class PortAudioMicrophone final : public Microphone {
public:
    PortAudioMicrophone() : stream_(AudioStream::Way::in, 1, on_samples, this) {
        check_audio(Pa_StartStream(stream_.get()));
    }

    int sample_rate() const override { return stream_.sample_rate(); }

    Heard take() override {
        const std::lock_guard lock(mutex_);
        return std::exchange(heard_, {});
    }

private:
    static int on_samples(const void* input, void* /*output*/, unsigned long count,
                          const PaStreamCallbackTimeInfo* /*times*/, PaStreamCallbackFlags /*flags*/, void* owner) {
        auto& self = *static_cast<PortAudioMicrophone*>(owner);
        const auto* samples = static_cast<const float*>(input);
        const std::lock_guard lock(self.mutex_);
        std::vector<float>& kept = self.heard_.samples;
        if (kept.size() > most_samples_kept) kept.clear();
        kept.insert(kept.end(), samples, samples + count);
        self.heard_.end = std::chrono::steady_clock::now();
        return paContinue;
    }

    std::mutex mutex_;
    Heard heard_;
    AudioStream stream_;  // Last, so that its calls end first.
};

}  // namespace

std::unique_ptr<Microphone> open_default_microphone() {
    try {
        return std::make_unique<PortAudioMicrophone>();
    } catch (const Error& error) {
        throw Error(std::string("cannot record from the microphone: ") + error.what());
    }
}

}  // namespace filterdeck
