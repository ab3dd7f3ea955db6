#include "app/media/decoder_choice.hpp"

namespace filterdeck {
namespace {

// Sixteen cores decode H.264 a quarter faster than one NVDEC engine; the newer codecs cost them far more.
constexpr int cores_that_outrun_nvdec = 12;

// Below this, software is done with a short clip before NVDEC has started, and costs little on a long one.
constexpr long least_pixels_for_nvdec = 1280L * 720;

/// These are specified to the bit, so NVDEC and software give the same picture.
bool is_exact(AVCodecID codec) {
    return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_VP8 ||
           codec == AV_CODEC_ID_VP9 || codec == AV_CODEC_ID_AV1;
}

bool has_separate_alpha(const AVStream& stream) {
    return tag(stream.metadata, "alpha_mode") == "1";
}

}  // namespace

bool nvdec_takes(AVPixelFormat format, Size size) {
    if (size.width % 2 != 0 || size.height % 2 != 0) return false;
    return format == AV_PIX_FMT_YUV420P || format == AV_PIX_FMT_YUVJ420P || format == AV_PIX_FMT_YUV420P10LE;
}

std::string_view reason_for_software(const AVStream& stream, const SourceOptions& options, DecodingContext context) {
    const AVCodecParameters& video = *stream.codecpar;
    if (options.decoder == DecoderChoice::software) return "as asked";
    if (!is_exact(video.codec_id)) return "NVDEC is used for H.264, HEVC, VP8, VP9 and AV1";
    if (!nvdec_takes(static_cast<AVPixelFormat>(video.format), {video.width, video.height}) ||
        has_separate_alpha(stream)) {
        return nvdec_formats;
    }
    if (options.decoder == DecoderChoice::cudacodec) return {};
    // Its frames may change size without a key frame, which NVDEC gets wrong, and a pipe cannot be read again.
    if (video.codec_id == AV_CODEC_ID_VP9 && !context.seekable) return "NVDEC is used for VP9 only in files";
    if (options.decoder == DecoderChoice::nvdec) return {};
    if (context.broadcast && !options.real_time) return "NVDEC would hide the losses that broadcasts have";
    if (video.field_order > AV_FIELD_PROGRESSIVE) return "deinterlacing runs on the CPU";
    const long pixels = static_cast<long>(video.width) * video.height;
    if (pixels < least_pixels_for_nvdec) return "it is faster on small frames";
    // FFmpeg makes H.264's NVDEC anew at each seek or loop, and for one stream at a time.
    if (options.real_time && video.codec_id == AV_CODEC_ID_H264 && pixels <= least_pixels_for_nvdec)
        return "it seeks sooner on small frames";
    if (options.cpu_is_free && context.cores >= cores_that_outrun_nvdec && video.codec_id == AV_CODEC_ID_H264) {
        return "this many cores outrun NVDEC";
    }
    return {};
}

const AVCodec* software_decoder(const AVStream& stream) {
    const AVCodecID codec = stream.codecpar->codec_id;
    if (has_separate_alpha(stream) && (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9)) {
        // FFmpeg's own decoders ignore WebM's transparency.
        const AVCodec* libvpx = avcodec_find_decoder_by_name(codec == AV_CODEC_ID_VP9 ? "libvpx-vp9" : "libvpx");
        if (libvpx) return libvpx;
    }
    return avcodec_find_decoder(codec);
}

}  // namespace filterdeck
