#include "app/media/speaker.hpp"

#include <fcntl.h>
#include <portaudio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "app/media/library_logs.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr double wanted_latency_seconds = 0.08;

/// Only one thread at a time may start or end PortAudio or its streams.
std::mutex portaudio_mutex;

void check(PaError result) {
    if (result < 0) throw Error(std::string("sound: ") + Pa_GetErrorText(result));
}

/// False on a server or in a container, where PortAudio would only try one sound system after another in vain.
bool may_have_sound() {
    const auto exists_under = [](const char* variable, const char* name) {
        const char* folder = std::getenv(variable);
        return folder && access((std::filesystem::path(folder) / name).c_str(), F_OK) == 0;
    };
    return access("/dev/snd", F_OK) == 0 || access("/etc/asound.conf", F_OK) == 0 || std::getenv("PULSE_SERVER") ||
           std::getenv("ALSA_CONFIG_PATH") || exists_under("HOME", ".asoundrc") ||
           exists_under("XDG_RUNTIME_DIR", "pulse") || exists_under("XDG_RUNTIME_DIR", "pipewire-0");
}

/// ALSA, JACK and PortAudio print each device that they fail to open, and offer no common way to stop that.
class QuietStandardError {
public:
    QuietStandardError() : saved_(library_logs_shown() ? -1 : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
        const int nowhere = saved_ < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0) return;
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    ~QuietStandardError() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }
    QuietStandardError(const QuietStandardError&) = delete;
    QuietStandardError& operator=(const QuietStandardError&) = delete;

private:
    int saved_;
};

class PortAudioSpeaker final : public Speaker {
public:
    PortAudioSpeaker() {
        const std::lock_guard lock(portaudio_mutex);
        const QuietStandardError quiet;
        check(Pa_Initialize());
        const PaStreamParameters output{Pa_GetDefaultOutputDevice(), channels, paFloat32, wanted_latency_seconds,
                                        nullptr};
        const PaDeviceInfo* device = Pa_GetDeviceInfo(output.device);
        const PaError result = device ? Pa_OpenStream(&stream_, nullptr, &output, device->defaultSampleRate,
                                                      paFramesPerBufferUnspecified, paNoFlag, nullptr, nullptr)
                                      : paDeviceUnavailable;
        if (result < 0) Pa_Terminate();
        check(result);
    }
    ~PortAudioSpeaker() override {
        const std::lock_guard lock(portaudio_mutex);
        Pa_CloseStream(stream_);
        Pa_Terminate();
    }
    PortAudioSpeaker(const PortAudioSpeaker&) = delete;
    PortAudioSpeaker& operator=(const PortAudioSpeaker&) = delete;

    int sample_rate() const override { return static_cast<int>(Pa_GetStreamInfo(stream_)->sampleRate); }

    Time write(std::span<const float> samples) override {
        if (Pa_IsStreamStopped(stream_) == 1) check(Pa_StartStream(stream_));
        const PaError result = Pa_WriteStream(stream_, samples.data(), samples.size() / channels);
        if (result != paOutputUnderflowed) check(result);
        const double room = static_cast<double>(std::max(Pa_GetStreamWriteAvailable(stream_), 0L)) / sample_rate();
        const std::chrono::duration<double> queued(std::max(Pa_GetStreamInfo(stream_)->outputLatency - room, 0.0));
        return std::chrono::duration_cast<Time>(queued);
    }

    void stop() override {
        if (Pa_IsStreamStopped(stream_) == 0) check(Pa_AbortStream(stream_));
    }

private:
    PaStream* stream_ = nullptr;
};

}  // namespace

std::unique_ptr<Speaker> open_default_speaker() {
    try {
        return may_have_sound() ? std::make_unique<PortAudioSpeaker>() : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace filterdeck
