#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
}

#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/frame.hpp"

// Ownership, errors and time for FFmpeg's libraries, and what differs between their versions.
namespace filterdeck {

template <auto Free>
struct FreeWith {
    template <class Object>
    void operator()(Object* object) const {
        Free(&object);
    }
};

using PacketPtr = std::unique_ptr<AVPacket, FreeWith<av_packet_free>>;
using AvFramePtr = std::unique_ptr<AVFrame, FreeWith<av_frame_free>>;
using CodecPtr = std::unique_ptr<AVCodecContext, FreeWith<avcodec_free_context>>;
using BufferPtr = std::unique_ptr<AVBufferRef, FreeWith<av_buffer_unref>>;

/// The time base of every packet and frame between a demuxer and an encoder, so that a timestamp is a Time.
inline constexpr AVRational nanoseconds{1, 1'000'000'000};

inline double seconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

inline Time to_time(std::int64_t ticks, AVRational base) {
    return Time(av_rescale_q(ticks, base, nanoseconds));
}

inline std::int64_t to_ticks(Time time, AVRational base) {
    return av_rescale_q(time.count(), nanoseconds, base);
}

inline void shift_times(AVPacket& packet, Time shift) {
    if (packet.pts != AV_NOPTS_VALUE) packet.pts += shift.count();
    if (packet.dts != AV_NOPTS_VALUE) packet.dts += shift.count();
}

template <class Object>
Object* allocated(Object* object) {
    if (!object) throw std::bad_alloc();
    return object;
}

std::string error_text(int result);

/// Throws an Error, "`what`: cause", if `result` is negative.
int check(int result, std::string_view what);

/// The first error that FFmpeg logs on this thread while it lives, which often says more than the error's code.
/// Demuxers report in no other way the damage that they skip.
class Complaint {
public:
    /// Hears only `source`, if that is given.
    explicit Complaint(const void* source = nullptr);
    ~Complaint();
    Complaint(const Complaint&) = delete;
    Complaint& operator=(const Complaint&) = delete;

    const std::string& text() const { return text_; }

    /// As check(), with the complaint as the cause if there was one.
    void check(int result, std::string_view what) const;

    static void log(void* source, int level, const char* format, va_list arguments);

private:
    const void* source_;
    Complaint* outer_;
    std::string text_;
};

/// Options by name, for the calls that take a dictionary.
class Options {
public:
    Options() = default;
    ~Options() { av_dict_free(&entries_); }
    Options(const Options&) = delete;
    Options& operator=(const Options&) = delete;

    void set(const char* key, const std::string& value);
    AVDictionary** get() { return &entries_; }

private:
    AVDictionary* entries_ = nullptr;
};

/// The value of a tag; empty if there is none.
std::string tag(const AVDictionary* tags, const char* key);

inline std::span<AVStream* const> streams_of(const AVFormatContext& format) {
    return {format.streams, format.nb_streams};
}

/// A decoder's context, not yet opened, for packets timed in nanoseconds. Throws an Error if `codec` is null.
CodecPtr make_decoder(const AVCodec* codec, const AVCodecParameters& parameters);

bool is_interlaced(const AVFrame& frame);
Time duration_of(const AVFrame& frame);
void set_duration(AVFrame& frame, Time duration);

/// Null if the stream has none.
const std::int32_t* display_matrix(const AVStream& stream);

/// Ends with AV_PIX_FMT_NONE. Null if the encoder takes any.
const AVPixelFormat* pixel_formats(const AVCodec& encoder);

}  // namespace filterdeck
