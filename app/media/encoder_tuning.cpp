#include "app/media/encoder_tuning.hpp"

#include <cmath>
#include <vector>

#include "app/media/av_picture.hpp"
#include "app/media/library_logs.hpp"

namespace filterdeck {
namespace {

constexpr int default_quality = 75;

}  // namespace

void tune_encoder(AVCodecContext& encoder, std::optional<int> quality, Options& options) {
    const double share = quality.value_or(default_quality) / 100.0;
    const auto between = [share](double worst, double best) {
        return std::to_string(std::lround(worst + (best - worst) * share));
    };
    const std::string_view name = encoder.codec->name;
    encoder.bit_rate = 0;
    if (name.starts_with("libx26")) {
        options.set("crf", between(45, 9));
        options.set("preset", "veryfast");
        if (!library_logs_shown()) options.set("x265-params", "log-level=none");
    } else if (name == "libvpx-vp9" || name == "libaom-av1" || name == "libsvtav1") {
        options.set("crf", between(63, 7));
        options.set("cpu-used", name == "libvpx-vp9" ? "5" : "8");
        options.set("row-mt", "1");
    } else if (name.ends_with("_nvenc")) {
        options.set("cq", between(47, 11));
    } else if (name == "libwebp") {
        options.set("quality", std::to_string(quality.value_or(92)));
    } else {
        // Of the rest, some heed a quantiser and some only a bit rate.
        const double bits_per_pixel = 0.02 * std::pow(32, share);
        encoder.bit_rate = std::llround(bits_per_pixel * encoder.width * encoder.height * av_q2d(encoder.framerate));
        if (name == "libvpx") options.set("auto-alt-ref", "0");  // It refuses transparency otherwise.
        if (name == "libvpx" || name == "libtheora") return;
        encoder.flags |= AV_CODEC_FLAG_QSCALE;
        encoder.qmin = 1;
        encoder.global_quality = static_cast<int>(FF_QP2LAMBDA * std::pow(24, 1 - share));
    }
}

void tune_for_real_time(AVCodecContext& encoder, Options& options) {
    const std::string_view name = encoder.codec->name;
    encoder.max_b_frames = 0;
    encoder.thread_type = FF_THREAD_SLICE;
    encoder.gop_size = static_cast<int>(std::ceil(2 * av_q2d(encoder.framerate)));
    if (name.starts_with("libx26")) {
        options.set("tune", "zerolatency");
    } else if (name.starts_with("libvpx") || name == "libaom-av1") {
        options.set(name == "libaom-av1" ? "usage" : "deadline", "realtime");
        options.set("cpu-used", "8");
        options.set("lag-in-frames", "0");
    }
}

AVPixelFormat choose_pixel_format(const AVCodec& encoder, bool transparent, bool still) {
    const AVPixelFormat* offered = pixel_formats(encoder);
    if (!offered) return AV_PIX_FMT_YUV420P;
    if (encoder.id == AV_CODEC_ID_GIF) return AV_PIX_FMT_PAL8;
    if (encoder.id == AV_CODEC_ID_MJPEG) return still ? AV_PIX_FMT_YUVJ444P : AV_PIX_FMT_YUVJ420P;

    const AVPixelFormat nearest = avcodec_find_best_pix_fmt_of_list(
        offered, transparent ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24, transparent ? 1 : 0, nullptr);
    const int properties = avcodec_descriptor_get(encoder.id)->props;
    const bool lossless = (properties & (AV_CODEC_PROP_LOSSLESS | AV_CODEC_PROP_LOSSY)) == AV_CODEC_PROP_LOSSLESS;
    if (still || lossless || (transparent && has_alpha(nearest))) return nearest;
    // ProRes takes its profile from the format, and 4:2:2 is the usual one.
    for (const AVPixelFormat usual : {AV_PIX_FMT_YUV420P, AV_PIX_FMT_NV12, AV_PIX_FMT_YUV422P10LE}) {
        for (const AVPixelFormat* format = offered; *format != AV_PIX_FMT_NONE; ++format) {
            if (*format == usual) return usual;
        }
    }
    return nearest;
}

}  // namespace filterdeck
