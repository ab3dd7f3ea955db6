#pragma once

#include <optional>

#include "app/media/ffmpeg.hpp"

namespace filterdeck {

/// Tells lost data from a join in a broadcast stream. Its packet counters break at both, but after a join the next
/// recording begins with a key frame and no time is missing.
class LossWatch {
public:
    /// Takes each video packet in order. True when data has turned out to be lost.
    bool shows_loss(const AVPacket& packet, bool clock_has_jumped) {
        const bool gap = packet.dts > last_dts_ + packet.duration * 3 / 2 && !clock_has_jumped;
        last_dts_ = packet.dts;
        if (!since_break_) {
            if ((packet.flags & AV_PKT_FLAG_CORRUPT) != 0) since_break_ = 0;
            joined_ = false;
            return false;
        }
        // The parser runs a packet behind, so the one after the mark is the one that the break fell in.
        if (++*since_break_ > 1 && (packet.flags & AV_PKT_FLAG_KEY) != 0) joined_ = true;
        if (*since_break_ < packets_watched) return gap;
        since_break_.reset();
        return gap || !joined_;
    }

private:
    static constexpr int packets_watched = 3;

    std::int64_t last_dts_ = 0;
    std::optional<int> since_break_;  ///< Packets, while one is being watched.
    bool joined_ = false;
};

}  // namespace filterdeck
