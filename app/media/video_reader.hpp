#pragma once

#include <deque>
#include <functional>

#include "app/media/conformer.hpp"
#include "app/media/demuxer.hpp"
#include "app/media/frame_clock.hpp"
#include "app/media/video_decoder.hpp"

namespace filterdeck {

/// An input's pictures in order: decoded, progressive, readable by the pipeline, and each later than the last.
/// It reads on past damage, and notes the first.
class VideoReader {
public:
    /// `pinned` is used only if the back end is a GPU, and outlives the reader.
    VideoReader(const std::string& input, Backend& backend, BufferPool& pinned, const SourceOptions& options);

    /// Null at the end.
    AvFramePtr next();

    /// Starts again from a key frame near `time`. False if the frames from there might not be the same as those
    /// read in order, or if the key frame lies after `latest`; then restart or rewind again.
    bool restart_near(Time time, Time latest);

    void rewind();

    /// Whether times can be had only by reading from the start.
    bool needs_order() const { return counts_frames_ || has_jumped_; }

    /// Whether a frame's time or pixels depend on the few before it.
    bool needs_lead_in() const { return clock_.has_mended() || conformer_.deinterlaces(); }

    /// Nothing if it cannot be known without reading the whole of a long or endless input.
    std::optional<Time> find_duration() const;

    /// Gives the packets of other streams to `take` from now on, beginning with those already passed in opening.
    void pass_other_packets(std::function<void(PacketPtr)> take);

    double frame_rate() const { return frame_rate_; }
    bool counts_frames() const { return counts_frames_; }
    bool has_one_picture() const { return has_one_picture_; }
    std::optional<Damage> damage() const;
    Demuxer& demuxer() { return demuxer_; }
    const Demuxer& demuxer() const { return demuxer_; }
    const VideoDecoder& decoder() const { return decoder_; }

private:
    void look_at_first_packets();
    PacketPtr read_video_packet();
    PacketPtr next_packet();
    void find_place_again();
    void accept(AvFramePtr frame);
    void note_failure();
    void reset();

    Demuxer demuxer_;
    VideoDecoder decoder_;
    double frame_rate_;
    FrameClock clock_;
    Conformer conformer_;
    std::deque<PacketPtr> packets_;  ///< Of video, read but not yet decoded.
    std::deque<PacketPtr> others_;
    std::function<void(PacketPtr)> take_other_;
    bool counts_frames_ = false;  ///< The timestamps are of no use.
    bool has_jumped_ = false;
    bool has_one_picture_ = false;
    bool forgiving_ = false;  ///< Decoding began in mid-stream, so errors are due until the first frame.
    bool drained_ = false;
    std::int64_t key_time_ = AV_NOPTS_VALUE;  ///< Frames before it lack their references.
    Time last_time_{};                        ///< Of the last frame decoded.
    std::optional<Time> given_;               ///< Of the last frame handed out.
    std::optional<Damage> damage_;
};

}  // namespace filterdeck
