#include "app/media/filter_graph.hpp"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include <fmt/core.h>

#include <array>

namespace filterdeck {
namespace {

constexpr std::string_view failure = "cannot convert a frame";

/// The source filter and its options.
std::string form_of(const AVFrame& frame) {
    if (frame.nb_samples == 0) {
        return fmt::format("buffer@in=video_size={}x{}:pix_fmt={}", frame.width, frame.height, frame.format);
    }
    std::array<char, 256> layout{};
    check(av_channel_layout_describe(&frame.ch_layout, layout.data(), layout.size()), failure);
    return fmt::format("abuffer@in=sample_rate={}:sample_fmt={}:channel_layout='{}'", frame.sample_rate,
                       av_get_sample_fmt_name(static_cast<AVSampleFormat>(frame.format)), layout.data());
}

}  // namespace

void FilterGraph::Free::operator()(AVFilterGraph* graph) const {
    avfilter_graph_free(&graph);
}

FilterGraph::FilterGraph(const AVFrame& first, const std::string& filters, AVRational time_base)
    : form_(form_of(first)), time_base_(time_base), graph_(allocated(avfilter_graph_alloc())) {
    const std::string prefix = first.nb_samples > 0 ? "a" : "";
    const std::string text =
        fmt::format("{}:time_base={}/{},{},{}buffersink@out", form_, time_base.num, time_base.den, filters, prefix);
    const Complaint complaint;
    complaint.check(avfilter_graph_parse_ptr(graph_.get(), text.c_str(), nullptr, nullptr, nullptr), failure);
    complaint.check(avfilter_graph_config(graph_.get(), nullptr), failure);
    source_ = avfilter_graph_get_filter(graph_.get(), (prefix + "buffer@in").c_str());
    sink_ = avfilter_graph_get_filter(graph_.get(), (prefix + "buffersink@out").c_str());
}

bool FilterGraph::accepts(const AVFrame& frame) const {
    return form_of(frame) == form_;
}

void FilterGraph::set_frame_size(int samples) {
    av_buffersink_set_frame_size(sink_, samples);
}

void FilterGraph::push(AvFramePtr frame) {
    check(av_buffersrc_add_frame(source_, frame.get()), failure);
}

AvFramePtr FilterGraph::pull() {
    AvFramePtr frame(allocated(av_frame_alloc()));
    const int result = av_buffersink_get_frame(sink_, frame.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return nullptr;
    check(result, failure);
    if (frame->pts != AV_NOPTS_VALUE)
        frame->pts = av_rescale_q(frame->pts, av_buffersink_get_time_base(sink_), time_base_);
    return frame;
}

}  // namespace filterdeck
