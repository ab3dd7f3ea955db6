#include "app/media/pinned_frames.hpp"

#include <array>

#include "app/media/av_picture.hpp"

namespace filterdeck {
namespace {

// Decoders want aligned chroma rows of exactly half the luma's pitch.
constexpr int width_alignment = 256;

int get_pooled_buffer(AVCodecContext* decoder, AVFrame* frame, int flags) {
    const std::optional<PixelFormat> format = from_av(static_cast<AVPixelFormat>(frame->format));
    if (!format || (decoder->codec->capabilities & AV_CODEC_CAP_DR1) == 0) {
        return avcodec_default_get_buffer2(decoder, frame, flags);
    }
    Size size{frame->width, frame->height};
    std::array<int, AV_NUM_DATA_POINTERS> alignments{};
    avcodec_align_dimensions2(decoder, &size.width, &size.height, alignments.data());
    // Vector code reads a little past a plane's end, which the spare rows allow for.
    size = {round_up(size.width, width_alignment), size.height + 2};
    try {
        const Frame pooled = static_cast<BufferPool*>(decoder->opaque)->frame(*format, size);
        std::size_t bytes = 0;
        for (int plane = 0; plane < describe(*format).planes; ++plane) {
            frame->data[plane] = pooled.planes[plane].data;
            frame->linesize[plane] = pooled.planes[plane].pitch;
            bytes += static_cast<std::size_t>(frame->linesize[plane]) * plane_extent(*format, plane, size).height;
        }
        frame->extended_data = frame->data;
        frame->buf[0] = share_as_buffer(frame->data[0], bytes, pooled.owner);
        frame->opaque = frame->data[0];
        return 0;
    } catch (const std::exception&) {
        return AVERROR(ENOMEM);
    }
}

}  // namespace

void decode_into(AVCodecContext& decoder, BufferPool& pool) {
    decoder.opaque = &pool;
    decoder.get_buffer2 = get_pooled_buffer;
#if LIBAVCODEC_VERSION_MAJOR < 60
    // Without this, each of the decoder's threads waits for the caller's to allocate.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    decoder.thread_safe_callbacks = 1;
#pragma GCC diagnostic pop
#endif
}

bool is_pooled(const AVFrame& frame) {
    // A frame made from a pooled one inherits `opaque`, but has another buffer.
    return frame.buf[0] && frame.opaque == frame.buf[0]->data;
}

}  // namespace filterdeck
