#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "app/media/demuxer.hpp"
#include "app/media/input.hpp"
#include "core/buffer_pool.hpp"

namespace filterdeck {

class TimedDecoder;

/// Decodes a demuxer's video on NVDEC or in software. If NVDEC refuses, software starts over on the same packets.
/// What cudacodec refuses is an error.
class VideoDecoder {
public:
    /// Software decodes into `host`, which outlives the decoder.
    VideoDecoder(const Demuxer& demuxer, const Backend& backend, BufferPool& host, const SourceOptions& options);
    ~VideoDecoder();

    /// Queues a packet; null ends the stream.
    void send(PacketPtr packet) { waiting_.push_back(std::move(packet)); }

    /// Null if it needs a packet, or has ended.
    AvFramePtr receive();

    /// The cause, if a packet has failed to decode since the last call; else empty.
    std::string take_failure() { return std::exchange(failure_, {}); }

    /// Whether NVDEC failed in mid-stream. Software has taken over, and needs a reset() and a key frame.
    bool lost_place() const { return lost_place_; }

    /// Forgets all packets and frames, for a seek.
    void reset();

    /// "cudacodec", "nvdec" or "software". Any thread may ask.
    std::string name() const { return cudacodec_ ? "cudacodec" : on_nvdec_ ? "nvdec" : "software"; }

    /// Why it is software; else empty.
    const std::string& reason() const { return reason_; }

private:
    void open(CodecPtr context, int threads);
    void start_cudacodec();
    AvFramePtr receive_from_cudacodec();
    [[noreturn]] void refuse(std::string_view cause) const;
    void open_nvdec();
    void open_software();
    void give_up_nvdec();
    bool can_give_up_nvdec() const;
    bool is_right_from_nvdec(const AVFrame& frame);
    void send_next();
    void fail(int result);

    const Demuxer& demuxer_;
    BufferPool& host_;
    SourceOptions options_;
    CodecPtr context_;
    std::unique_ptr<TimedDecoder> cudacodec_;  ///< In place of `context_`.
    std::deque<PacketPtr> waiting_;
    bool on_trial_ = false;        ///< NVDEC has yet to give a frame.
    std::deque<PacketPtr> tried_;  ///< What it has had meanwhile.
    std::atomic<bool> on_nvdec_ = false;
    bool lost_place_ = false;
    Size size_;  ///< Of the last frame from NVDEC.
    std::string reason_;
    std::string failure_;
};

}  // namespace filterdeck
