#include "app/media/audio_stream.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "app/media/library_logs.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr const char* no_device = "there is no audio device";
constexpr double wanted_latency_seconds = 0.08;

/// Only one thread at a time may start or end PortAudio or its streams.
std::mutex portaudio_mutex;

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

}  // namespace

void check_audio(PaError result) {
    if (result < 0) throw Error(std::string("sound: ") + Pa_GetErrorText(result));
}

AudioStream::AudioStream(Way way, int channels, PaStreamCallback* callback, void* user) {
    if (!may_have_sound()) throw Error(no_device);
    const std::lock_guard lock(portaudio_mutex);
    const QuietStandardError quiet;
    check_audio(Pa_Initialize());
    const bool in = way == Way::in;
    const PaStreamParameters form{in ? Pa_GetDefaultInputDevice() : Pa_GetDefaultOutputDevice(), channels, paFloat32,
                                  wanted_latency_seconds, nullptr};
    const PaDeviceInfo* device = Pa_GetDeviceInfo(form.device);
    const PaError result =
        device ? Pa_OpenStream(&stream_, in ? &form : nullptr, in ? nullptr : &form, device->defaultSampleRate,
                               paFramesPerBufferUnspecified, paNoFlag, callback, user)
               : paDeviceUnavailable;
    if (result < 0) Pa_Terminate();
    if (!device) throw Error(no_device);
    check_audio(result);
}

AudioStream::~AudioStream() {
    const std::lock_guard lock(portaudio_mutex);
    Pa_CloseStream(stream_);
    Pa_Terminate();
}

}  // namespace filterdeck
