#include "app/media/conformer.hpp"

extern "C" {
#include <libavutil/hwcontext.h>
}

#include "app/media/av_picture.hpp"

namespace filterdeck {
namespace {

/// The format that the pipeline reads which loses least of a frame.
AVPixelFormat readable_format(const AVFrame& frame) {
    const auto format = static_cast<AVPixelFormat>(frame.format);
    const AVPixFmtDescriptor& descriptor = *av_pix_fmt_desc_get(format);
    // Our grey has the full range.
    const bool limited_gray = descriptor.nb_components == 1 && frame.color_range == AVCOL_RANGE_MPEG;
    if (from_av(format) && !limited_gray) return format;
    if (has_alpha(format)) return AV_PIX_FMT_RGBA;
    if (!is_yuv(format)) return AV_PIX_FMT_RGB24;
    const bool deep = descriptor.comp[0].depth > 8;
    if (descriptor.log2_chroma_w != 1) return deep ? AV_PIX_FMT_YUV444P10LE : AV_PIX_FMT_YUV444P;
    if (descriptor.log2_chroma_h == 0) return deep ? AV_PIX_FMT_YUV422P10LE : AV_PIX_FMT_YUV422P;
    return deep ? AV_PIX_FMT_YUV420P10LE : AV_PIX_FMT_YUV420P;
}

AvFramePtr downloaded(const AVFrame& on_gpu) {
    constexpr std::string_view failure = "cannot copy a frame from the GPU";
    AvFramePtr frame(allocated(av_frame_alloc()));
    check(av_hwframe_transfer_data(frame.get(), &on_gpu, 0), failure);
    check(av_frame_copy_props(frame.get(), &on_gpu), failure);
    check(av_frame_apply_cropping(frame.get(), AV_FRAME_CROP_UNALIGNED), failure);
    return frame;
}

}  // namespace

void Conformer::push(AvFramePtr frame) {
    // Adam7 in a PNG sets the same flag, but its rows are all of one moment.
    const bool video = frame->hw_frames_ctx || is_yuv(static_cast<AVPixelFormat>(frame->format));
    deinterlaces_ = deinterlaces_ || (video && is_interlaced(*frame) && frame->width > 4 && frame->height > 8);
    if (frame->hw_frames_ctx) {
        if (!deinterlaces_) return ready_.push_back(std::move(frame));
        frame = downloaded(*frame);
    }

    const auto format = static_cast<AVPixelFormat>(frame->format);
    const AVPixelFormat readable = readable_format(*frame);
    const ColorTags color = color_of(*frame);
    std::string filters = deinterlaces_ ? "bwdif=mode=send_frame:deint=interlaced," : "";
    if (deinterlaces_ || readable != format) filters += conversion_filters(format, readable, color);

    if (graph_ && (filters != filters_ || !graph_->accepts(*frame))) end_graph();
    if (filters.empty()) return ready_.push_back(std::move(frame));
    if (!graph_) graph_.emplace(*frame, filters_ = filters);
    feed_graph(std::move(frame));
}

void Conformer::feed_graph(AvFramePtr frame) {
    graph_->push(std::move(frame));
    while (AvFramePtr result = graph_->pull()) ready_.push_back(std::move(result));
}

void Conformer::end_graph() {
    if (graph_) feed_graph(nullptr);
    graph_.reset();
}

bool Conformer::finish() {
    end_graph();
    return !ready_.empty();
}

AvFramePtr Conformer::pull() {
    if (ready_.empty()) return nullptr;
    AvFramePtr frame = std::move(ready_.front());
    ready_.pop_front();
    return frame;
}

void Conformer::reset() {
    graph_.reset();
    ready_.clear();
}

}  // namespace filterdeck
