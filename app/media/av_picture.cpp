#include "app/media/av_picture.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace filterdeck {
namespace {

// The first entry for each of ours is the one that we write.
constexpr std::pair<PixelFormat, AVPixelFormat> formats[] = {
    {PixelFormat::nv12, AV_PIX_FMT_NV12},
    {PixelFormat::yuv420p, AV_PIX_FMT_YUV420P},
    {PixelFormat::yuv420p, AV_PIX_FMT_YUVJ420P},
    {PixelFormat::yuv422p, AV_PIX_FMT_YUV422P},
    {PixelFormat::yuv422p, AV_PIX_FMT_YUVJ422P},
    {PixelFormat::yuv444p, AV_PIX_FMT_YUV444P},
    {PixelFormat::yuv444p, AV_PIX_FMT_YUVJ444P},
    {PixelFormat::yuva420p, AV_PIX_FMT_YUVA420P},
    {PixelFormat::yuyv, AV_PIX_FMT_YUYV422},
    {PixelFormat::p010, AV_PIX_FMT_P010LE},
    {PixelFormat::yuv420p10, AV_PIX_FMT_YUV420P10LE},
    {PixelFormat::yuv422p10, AV_PIX_FMT_YUV422P10LE},
    {PixelFormat::yuv444p10, AV_PIX_FMT_YUV444P10LE},
    {PixelFormat::gray, AV_PIX_FMT_GRAY8},
    {PixelFormat::rgb, AV_PIX_FMT_RGB24},
    {PixelFormat::bgr, AV_PIX_FMT_BGR24},
    {PixelFormat::rgbx, AV_PIX_FMT_RGB0},
    {PixelFormat::rgba, AV_PIX_FMT_RGBA},
    {PixelFormat::bgra, AV_PIX_FMT_BGRA},
};

YuvMatrix matrix_of(const AVFrame& frame, Transfer transfer) {
    switch (frame.colorspace) {
        case AVCOL_SPC_BT709:
        case AVCOL_SPC_SMPTE240M: return YuvMatrix::bt709;
        case AVCOL_SPC_FCC:
        case AVCOL_SPC_BT470BG:
        case AVCOL_SPC_SMPTE170M: return YuvMatrix::bt601;
        case AVCOL_SPC_BT2020_NCL:
        case AVCOL_SPC_BT2020_CL: return YuvMatrix::bt2020;
        default: break;
    }
    const bool wide = transfer != Transfer::sdr || frame.color_primaries == AVCOL_PRI_BT2020;
    return wide ? YuvMatrix::bt2020 : usual_matrix({frame.width, frame.height});
}

}  // namespace

std::optional<PixelFormat> from_av(AVPixelFormat format) {
    for (const auto& [ours, theirs] : formats) {
        if (theirs == format) return ours;
    }
    return std::nullopt;
}

AVPixelFormat to_av(PixelFormat format) {
    for (const auto& [ours, theirs] : formats) {
        if (ours == format) return theirs;
    }
    return AV_PIX_FMT_NONE;
}

bool is_yuv(AVPixelFormat format) {
    const AVPixFmtDescriptor& descriptor = *av_pix_fmt_desc_get(format);
    return descriptor.nb_components >= 3 && (descriptor.flags & AV_PIX_FMT_FLAG_RGB) == 0 &&
           !std::string_view(descriptor.name).starts_with("xyz");
}

bool has_alpha(AVPixelFormat format) {
    return (av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
}

bool is_jpeg_range(AVPixelFormat format) {
    return std::string_view(av_get_pix_fmt_name(format)).starts_with("yuvj");
}

YuvMatrix usual_matrix(Size size) {
    return size.width >= 1280 || size.height > 576 ? YuvMatrix::bt709 : YuvMatrix::bt601;
}

ColorTags color_of(const AVFrame& frame) {
    const Transfer transfer = frame.color_trc == AVCOL_TRC_SMPTE2084      ? Transfer::pq
                              : frame.color_trc == AVCOL_TRC_ARIB_STD_B67 ? Transfer::hlg
                                                                          : Transfer::sdr;
    const bool full = frame.color_range == AVCOL_RANGE_JPEG || is_jpeg_range(static_cast<AVPixelFormat>(frame.format));
    return {matrix_of(frame, transfer), full, transfer};
}

AVColorSpace to_av(YuvMatrix matrix) {
    constexpr std::array spaces = {AVCOL_SPC_SMPTE170M, AVCOL_SPC_BT709, AVCOL_SPC_BT2020_NCL};
    return spaces.at(static_cast<std::size_t>(matrix));
}

std::string_view name_of(YuvMatrix matrix) {
    constexpr std::array names = {"bt601", "bt709", "bt2020"};
    return names.at(static_cast<std::size_t>(matrix));
}

std::string conversion_filters(AVPixelFormat from, AVPixelFormat format, ColorTags color) {
    std::string filters = "scale=flags=bilinear+accurate_rnd+full_chroma_int";
    for (const auto& [side, side_format] : {std::pair("in", from), std::pair("out", format)}) {
        if (!is_yuv(side_format)) continue;
        filters += fmt::format(":{0}_color_matrix={1}:{0}_range={2}", side, name_of(color.matrix),
                               color.full_range ? "full" : "limited");
    }
    return fmt::format("{},format={}", filters, av_get_pix_fmt_name(format));
}

Orient orientation_of(const std::int32_t* display_matrix) {
    if (!display_matrix) return {};
    // A stored pixel (x, y) is shown at (ax + cy, bx + dy).
    const std::int64_t a = display_matrix[0];
    const std::int64_t b = display_matrix[1];
    const std::int64_t c = display_matrix[3];
    const std::int64_t d = display_matrix[4];
    return std::abs(b) > std::abs(a) ? Orient{true, c < 0, b < 0} : Orient{false, a < 0, d < 0};
}

std::optional<Orient> orientation_of(const AVFrame& frame) {
    constexpr Orient by_exif[] = {{false, false, false}, {false, true, false}, {false, true, true},
                                  {false, false, true},  {true, false, false}, {true, true, false},
                                  {true, true, true},    {true, false, true}};
    const long exif = std::strtol(tag(frame.metadata, "Orientation").c_str(), nullptr, 10);
    if (exif >= 1 && exif <= 8) return by_exif[exif - 1];
    const AVFrameSideData* matrix = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (!matrix) return std::nullopt;
    return orientation_of(reinterpret_cast<const std::int32_t*>(matrix->data));
}

void check_frame_size(Size size, std::string_view name) {
    if (size.width <= max_frame_side && size.height <= max_frame_side) return;
    throw Error(fmt::format("{0} is {1}x{2}, and frames are limited to {3}x{3}", name, size.width, size.height,
                            max_frame_side));
}

AVBufferRef* share_as_buffer(std::uint8_t* data, std::size_t bytes, std::shared_ptr<void> owner) {
    using Owner = std::shared_ptr<void>;
    auto held = std::make_unique<Owner>(std::move(owner));
    const auto release = [](void* opaque, std::uint8_t*) { delete static_cast<Owner*>(opaque); };
    AVBufferRef* buffer = allocated(av_buffer_create(data, bytes, release, held.get(), 0));
    std::ignore = held.release();
    return buffer;
}

AvFramePtr to_av(const Frame& frame) {
    AvFramePtr result(allocated(av_frame_alloc()));
    result->format = to_av(frame.format);
    result->width = frame.size.width;
    result->height = frame.size.height;
    for (int plane = 0; plane < describe(frame.format).planes; ++plane) {
        const auto [data, pitch] = frame.planes[plane];
        const std::size_t rows = plane_extent(frame.format, plane, frame.size).height;
        result->data[plane] = data;
        result->linesize[plane] = pitch;
        result->buf[plane] = share_as_buffer(data, rows * pitch, frame.owner);
    }
    return result;
}

}  // namespace filterdeck
