#include "app/media/camera/shot_decoder.hpp"

#include "app/media/av_picture.hpp"
#include "app/media/pinned_frames.hpp"
#include "core/limits.hpp"

namespace filterdeck {
namespace {

PixelFormat pixel_format_of(CameraFormat format) {
    switch (format) {
        case CameraFormat::nv12: return PixelFormat::nv12;
        case CameraFormat::yuv420: return PixelFormat::yuv420p;
        case CameraFormat::rgb: return PixelFormat::rgb;
        case CameraFormat::bgr: return PixelFormat::bgr;
        case CameraFormat::gray: return PixelFormat::gray;
        default: return PixelFormat::yuyv;
    }
}

/// The planes follow each other in the shot's own bytes.
std::optional<Frame> frame_within(const Shot& shot) {
    const auto& [mode, pitch, color] = shot.format;
    Frame frame{.format = pixel_format_of(mode.format), .size = mode.size, .color = color, .owner = shot.bytes};
    std::size_t end = 0;
    for (int plane = 0; plane < describe(frame.format).planes; ++plane) {
        const Size extent = plane_extent(frame.format, plane, frame.size);
        const bool halved = plane > 0 && frame.format == PixelFormat::yuv420p;
        const int plane_pitch = std::max(halved ? pitch / 2 : pitch, extent.width);
        frame.planes[plane] = {shot.bytes.get() + end, plane_pitch};
        end += static_cast<std::size_t>(plane_pitch) * extent.height;
        if (end > shot.length) return std::nullopt;
    }
    if (mode.format == CameraFormat::uyvy) {
        std::uint8_t* bytes = shot.bytes.get();
        for (std::size_t index = 0; index + 1 < end; index += 2) std::swap(bytes[index], bytes[index + 1]);
    }
    return frame;
}

}  // namespace

std::optional<Frame> ShotDecoder::decode(const Shot& shot) {
    if (shot.length == 0) return std::nullopt;
    return shot.format.mode.format == CameraFormat::mjpeg ? decode_jpeg(shot) : frame_within(shot);
}

std::optional<Frame> ShotDecoder::decode_jpeg(const Shot& shot) {
    if (!jpeg_) {
        jpeg_.reset(allocated(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_MJPEG))));
        jpeg_->err_recognition = AV_EF_EXPLODE;  // Else the rest of a broken picture is whatever its buffer held.
        jpeg_->max_pixels = std::int64_t{max_frame_side} * max_frame_side;
        decode_into(*jpeg_, host_);
        check(avcodec_open2(jpeg_.get(), nullptr, nullptr), "cannot decode MJPEG");
    }
    const PacketPtr packet(allocated(av_packet_alloc()));
    packet->data = shot.bytes.get();
    packet->size = static_cast<int>(shot.length);
    AvFramePtr decoded(allocated(av_frame_alloc()));
    if (avcodec_send_packet(jpeg_.get(), packet.get()) < 0 || avcodec_receive_frame(jpeg_.get(), decoded.get()) < 0) {
        avcodec_flush_buffers(jpeg_.get());
        return std::nullopt;
    }
    if (std::max(decoded->width, decoded->height) > max_frame_side) return std::nullopt;
    const ColorTags color = color_of(*decoded);
    conformer_.push(std::move(decoded));
    const std::shared_ptr<AVFrame> picture = conformer_.pull();
    if (!picture) return std::nullopt;

    Frame frame{.format = from_av(static_cast<AVPixelFormat>(picture->format)).value(),
                .size = {picture->width, picture->height},
                .color = color,
                .owner = picture};
    for (int plane = 0; plane < describe(frame.format).planes; ++plane) {
        frame.planes[plane] = {picture->data[plane], picture->linesize[plane]};
    }
    return frame;
}

}  // namespace filterdeck
