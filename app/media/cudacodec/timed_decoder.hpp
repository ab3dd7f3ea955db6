#pragma once

#include <map>
#include <optional>

#include "app/media/cudacodec/picture_parser.hpp"
#include "app/media/cudacodec/run_thread.hpp"

namespace filterdeck {

/// Gives times and colour tags to the frames of a reader that knows neither, and starts it afresh for a seek or a new
/// size. The reader is sent only pictures that can be decoded, so its next frame is the earliest of those still due.
class TimedDecoder {
public:
    TimedDecoder(const AVCodecParameters& video, DecodeRun decode);

    /// Takes packets from `waiting`, where null ends the stream. Null if it needs more, or has ended.
    /// Sets `failure` for damage, and throws an Error with the cause for what the reader cannot take.
    AvFramePtr receive(std::deque<PacketPtr>& waiting, std::string& failure);

    /// Forgets all packets and frames.
    void reset();

private:
    struct Due {
        std::int64_t time = AV_NOPTS_VALUE;
        Time duration{};
        bool cut_out = false;  ///< By an edit list.
    };

    void take(PacketPtr packet, std::string& failure);
    void start_run(const CodedPicture& key);
    void send(CodedPicture picture);
    void expect_frame(const AVPacket& packet);
    AvFramePtr stamped(AvFramePtr frame);
    void finish_run(std::string& failure);

    int delay_;  ///< The frames by which pictures are reordered.
    DecodeRun decode_;
    PictureParser parser_;
    std::deque<CodedPicture> parsed_;
    std::multimap<std::pair<long, std::int64_t>, Due> due_;  ///< By group, then by time.
    long group_ = 0;
    CodedFormat format_;  ///< Of the run.
    AvFramePtr sample_;   ///< Of that format; its tags go to every frame.
    long keys_ = 0;       ///< That it has been sent.
    long frames_ = 0;     ///< That it has given.
    std::optional<RunThread> run_;
};

}  // namespace filterdeck
