#include "app/media/audio_decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace filterdeck {

AudioDecoder::AudioDecoder(const AVCodecParameters& track, AudioForm form, Take take)
    : decoder_(make_decoder(avcodec_find_decoder(track.codec_id), track)), form_(form), take_(std::move(take)) {
    check(avcodec_open2(decoder_.get(), nullptr, nullptr), "cannot decode the sound");
}

std::string AudioDecoder::filters() const {
    AVChannelLayout layout{};
    av_channel_layout_default(&layout, form_.channels);
    std::array<char, 64> layout_name{};
    check(av_channel_layout_describe(&layout, layout_name.data(), layout_name.size()), "cannot convert the sound");

    std::string text =
        fmt::format("aresample={}:async=1:min_hard_comp=0.02{}", form_.sample_rate, has_begun_ ? "" : ":first_pts=0");
    // One atempo is at its best between half and double speed.
    for (double left = form_.speed; left != 1;) {
        const double step = std::clamp(left, 0.5, 2.0);
        text += fmt::format(",atempo={}", step);
        left /= step;
    }
    return fmt::format("{},aformat=sample_fmts={}:channel_layouts={}", text, av_get_sample_fmt_name(form_.format),
                       layout_name.data());
}

void AudioDecoder::decode(const AVPacket* packet) {
    if (avcodec_send_packet(decoder_.get(), packet) < 0 && packet) return;
    while (true) {
        AvFramePtr frame(allocated(av_frame_alloc()));
        if (avcodec_receive_frame(decoder_.get(), frame.get()) < 0) break;
        if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
            av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
        }
        frame->pts = frame->best_effort_timestamp;
        // Broadcasts change between stereo and surround as they go.
        if (!graph_ || !graph_->accepts(*frame)) {
            graph_.emplace(*frame, filters());
            if (form_.frame_size > 0) graph_->set_frame_size(form_.frame_size);
            has_begun_ = true;
        }
        convert(std::move(frame));
    }
    if (!packet && graph_) convert(nullptr);
}

void AudioDecoder::convert(AvFramePtr frame) {
    graph_->push(std::move(frame));
    while (AvFramePtr converted = graph_->pull()) take_(std::move(converted));
}

}  // namespace filterdeck
