#include "app/media/ffmpeg.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <utility>

#include "app/media/library_logs.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

thread_local Complaint* listener = nullptr;

[[maybe_unused]] const bool log_installed = (av_log_set_callback(Complaint::log), true);

}  // namespace

std::string error_text(int result) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(result, text.data(), text.size());
    return text.data();
}

int check(int result, std::string_view what) {
    if (result < 0) throw Error(fmt::format("{}: {}", what, error_text(result)));
    return result;
}

Complaint::Complaint(const void* source) : source_(source), outer_(std::exchange(listener, this)) {}

Complaint::~Complaint() {
    listener = outer_;
}

void Complaint::check(int result, std::string_view what) const {
    if (result < 0 && !text_.empty()) throw Error(fmt::format("{}: {}", what, text_));
    filterdeck::check(result, what);
}

void Complaint::log(void* source, int level, const char* format, va_list arguments) {
    if (level <= AV_LOG_ERROR && listener && listener->text_.empty() &&
        (!listener->source_ || listener->source_ == source)) {
        std::array<char, 200> line{};
        va_list copy;
        va_copy(copy, arguments);
        std::vsnprintf(line.data(), line.size(), format, copy);
        va_end(copy);
        const std::string_view text = line.data();
        listener->text_ = text.substr(0, text.find('\n'));
    }
    if (library_logs_shown()) av_log_default_callback(source, level, format, arguments);
}

void Options::set(const char* key, const std::string& value) {
    check(av_dict_set(&entries_, key, value.c_str(), 0), key);
}

std::string tag(const AVDictionary* tags, const char* key) {
    const AVDictionaryEntry* entry = av_dict_get(tags, key, nullptr, 0);
    return entry ? entry->value : "";
}

CodecPtr make_decoder(const AVCodec* codec, const AVCodecParameters& parameters) {
    if (!codec) throw Error(fmt::format("FFmpeg has no decoder for {}", avcodec_get_name(parameters.codec_id)));
    CodecPtr context(allocated(avcodec_alloc_context3(codec)));
    check(avcodec_parameters_to_context(context.get(), &parameters), codec->name);
    context->pkt_timebase = nanoseconds;
    return context;
}

bool is_interlaced(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
    return frame.interlaced_frame != 0;
#endif
}

Time duration_of(const AVFrame& frame) {
#if LIBAVUTIL_VERSION_MAJOR >= 58
    return Time(frame.duration);
#else
    return Time(frame.pkt_duration);
#endif
}

void set_duration(AVFrame& frame, Time duration) {
#if LIBAVUTIL_VERSION_MAJOR >= 58
    frame.duration = duration.count();
#else
    frame.pkt_duration = duration.count();
#endif
}

const std::int32_t* display_matrix(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData* found = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const std::uint8_t* data = found ? found->data : nullptr;
#else
    const std::uint8_t* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
    return reinterpret_cast<const std::int32_t*>(data);
}

const AVPixelFormat* pixel_formats(const AVCodec& encoder) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
    const void* formats = nullptr;
    check(avcodec_get_supported_config(nullptr, &encoder, AV_CODEC_CONFIG_PIX_FORMAT, 0, &formats, nullptr),
          encoder.name);
    return static_cast<const AVPixelFormat*>(formats);
#else
    return encoder.pix_fmts;
#endif
}

}  // namespace filterdeck
