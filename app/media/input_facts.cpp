#include "app/media/input_facts.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <set>

#include "app/media/av_picture.hpp"
#include "app/media/cudacodec/cudacodec.hpp"
#include "app/media/file_source.hpp"
#include "app/media/nvdec.hpp"
#include "core/error.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

/// Empty for a stream that an export keeps.
std::string_view private_kind(const AVStream& stream, const Demuxer& input) {
    switch (stream.codecpar->codec_type) {
        case AVMEDIA_TYPE_AUDIO:
        case AVMEDIA_TYPE_SUBTITLE: return {};
        case AVMEDIA_TYPE_ATTACHMENT: return "attachments";
        case AVMEDIA_TYPE_VIDEO:
            if (&stream == &input.video()) return {};
            return (stream.disposition & AV_DISPOSITION_ATTACHED_PIC) != 0 ? "cover art" : "other video streams";
        // MP4 holds its chapters in a track, which the demuxer has read and set aside.
        default: return stream.discard == AVDISCARD_ALL ? "" : "data tracks";
    }
}

bool has_location(const AVDictionary* tags) {
    const AVDictionaryEntry* entry = nullptr;
    while ((entry = av_dict_get(tags, "", entry, AV_DICT_IGNORE_SUFFIX))) {
        const std::string key = lowercase(entry->key);
        if (key.find("location") != std::string::npos || key.find("gps") != std::string::npos) return true;
    }
    return false;
}

std::string describe_track(const AVStream& stream, const Demuxer& input) {
    const AVCodecParameters& track = *stream.codecpar;
    const char* type = av_get_media_type_string(track.codec_type);
    std::string text = fmt::format("{}, {}", type ? type : "data", avcodec_get_name(track.codec_id));
    if (track.codec_type == AVMEDIA_TYPE_VIDEO) {
        const char* format = av_get_pix_fmt_name(static_cast<AVPixelFormat>(track.format));
        text += fmt::format(", {}x{} {}", track.width, track.height, format ? format : "");
        if (track.field_order > AV_FIELD_PROGRESSIVE) text += ", interlaced";
    } else if (track.codec_type == AVMEDIA_TYPE_AUDIO) {
        const int channels = track.ch_layout.nb_channels;
        text += fmt::format(", {} Hz, {} channel{}", track.sample_rate, channels, channels == 1 ? "" : "s");
    }
    const std::string language = tag(stream.metadata, "language");
    if (!language.empty() && language != "und") text += ", " + language;
    return private_kind(stream, input).empty() ? text : text + " (never exported)";
}

std::string describe_size(const Frame& frame) {
    const Size upright = frame.upright_size();
    std::string text = fmt::format("{}x{}", upright.width, upright.height);
    if (upright == frame.size && frame.orientation == Orient{}) return text;
    text += fmt::format(", stored as {}x{}", frame.size.width, frame.size.height);
    const auto [transpose, flip_x, flip_y] = frame.orientation;
    if (transpose || (flip_x && flip_y))
        text += fmt::format(", turned {} degrees", transpose ? (flip_y ? 270 : 90) : 180);
    if (transpose != (flip_x != flip_y)) text += ", mirrored";
    return frame.shown.width > 0 ? text + ", with non-square pixels" : text;
}

std::string describe_color(const Frame& frame) {
    const FormatInfo& format = describe(frame.format);
    std::string text = frame.format == PixelFormat::gray ? "grey" : "RGB";
    if (format.yuv) {
        text = fmt::format("{}-bit YUV, BT.{}, {} range", format.bits, name_of(frame.color.matrix).substr(2),
                           frame.color.full_range ? "full" : "limited");
    }
    if (frame.color.transfer != Transfer::sdr)
        text += frame.color.transfer == Transfer::pq ? ", HDR (PQ)" : ", HDR (HLG)";
    return format.has_alpha ? text + ", with alpha" : text;
}

std::string describe_cudacodec(const Backend& backend) {
    try {
        require_cudacodec();
    } catch (const Error& error) {
        return std::string("none: ") + error.what();
    }
    return backend.is_gpu() ? "cudacodec: for progressive 4:2:0 H.264, HEVC, VP8, VP9 and AV1; other video is refused"
                            : "none: cudacodec needs the CUDA back end";
}

}  // namespace

std::vector<Fact> describe_input(const std::string& input, Backend& backend, const SourceOptions& options) {
    const std::unique_ptr<Source> source = open_source(input, backend, options);
    const SourceInfo info = source->info();
    const Frame first = source->read().value();
    std::vector<Fact> facts = {{"input", info.name}, {"size", describe_size(first)}};
    facts.push_back({"rate", info.still ? "a still" : fmt::format("{:.5g} fps", info.frame_rate)});
    if (info.duration) facts.push_back({"duration", fmt::format("{:.3f} s", seconds(*info.duration))});
    facts.push_back({"colour", describe_color(first)});
    facts.push_back({"decoder", info.decoder});
    if (auto* file = dynamic_cast<FileSource*>(source.get())) {
        const std::string& reason = file->reader().decoder().reason();
        if (!reason.empty()) facts.back().text += ": " + reason;
        const Demuxer& demuxer = file->reader().demuxer();
        for (const AVStream* stream : streams_of(demuxer.format())) {
            facts.push_back({fmt::format("track {}", stream->index), describe_track(*stream, demuxer)});
        }
        if (const unsigned chapters = demuxer.format().nb_chapters)
            facts.push_back({"chapters", std::to_string(chapters)});
    }
    return facts;
}

std::string describe_decoding(Backend& backend, const SourceOptions& options) {
    if (options.decoder == DecoderChoice::software) return "software: as asked";
    if (options.decoder == DecoderChoice::cudacodec) return describe_cudacodec(backend);
    if (!backend.is_gpu()) return "software: NVDEC needs the CUDA back end";
    try {
        open_nvdec_device(options.device);
    } catch (const Error& error) {
        return std::string("software: ") + error.what();
    }
    void* library = dlopen("libnvcuvid.so.1", RTLD_LAZY);
    if (!library) return "software: the driver's NVDEC library, libnvcuvid.so.1, is not installed";
    dlclose(library);
    return fmt::format("nvdec: for 4:2:0 H.264, HEVC, VP8, VP9 and AV1; software where it refuses{}",
                       options.decoder == DecoderChoice::automatic ? " or is slower" : "");
}

std::string describe_private_parts(const Demuxer& input) {
    std::set<std::string_view> kinds;
    if (has_location(input.format().metadata)) kinds.insert("GPS tags");
    for (const AVStream* stream : streams_of(input.format())) {
        kinds.insert(private_kind(*stream, input));
        if (has_location(stream->metadata)) kinds.insert("GPS tags");
    }
    std::string text;
    for (const std::string_view kind : kinds) text += fmt::format("{}{}", text.empty() ? "" : ", ", kind);
    return text;
}

}  // namespace filterdeck
