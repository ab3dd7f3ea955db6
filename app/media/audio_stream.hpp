#pragma once

#include <portaudio.h>

#include <cstdint>

namespace filterdeck {

/// Throws an Error if `result` is one of PortAudio's.
void check_audio(PaError result);

/// Interleaved floats to or from the default audio device, at its own rate. It is not yet started.
class AudioStream {
public:
    enum class Way : std::uint8_t { in, out };

    /// Throws an Error if there is no such device. Without a callback, reads and writes wait.
    AudioStream(Way way, int channels, PaStreamCallback* callback = nullptr, void* user = nullptr);
    ~AudioStream();
    AudioStream(const AudioStream&) = delete;
    AudioStream& operator=(const AudioStream&) = delete;

    PaStream* get() const { return stream_; }
    int sample_rate() const { return static_cast<int>(Pa_GetStreamInfo(stream_)->sampleRate); }

private:
    PaStream* stream_ = nullptr;
};

}  // namespace filterdeck
