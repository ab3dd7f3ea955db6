#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "core/pipeline/capture.hpp"
#include "core/playback/pausable_source.hpp"
#include "core/playback/transport.hpp"

namespace filterdeck {

/// Decides which frame of a source shows when. A file follows its timestamps, or its sound, and skips late frames;
/// a live source gives its newest. One thread uses it, and nothing waits longer than the source takes for one frame.
class Playhead {
public:
    /// `wake` is called from another thread when advance() may have something new.
    Playhead(Media media, std::function<void()> wake);

    SourceInfo info() const { return media_.source->info(); }
    bool live() const { return opened_as_.live; }
    bool still() const { return opened_as_.still; }
    bool playing() const { return transport_.playing; }

    void apply(const Transport& transport);
    void set_heard(bool heard);
    void seek(Time time);
    void step_forward() { wanted_ = true; }
    void step_back();

    /// True from a seek or a step until advance() has given its frame.
    bool moving() const { return wanted_; }

    /// The frame to show now, if it is a new one. A frame that is already late is held back for up to `patience`,
    /// so that the decoder can catch up. Throws the source's error, once.
    std::optional<Frame> advance(Time patience);

    /// When advance() is next worth calling, unless `wake` comes first.
    std::optional<WallTime> deadline() const { return deadline_; }

    /// Playing has come to the end and does not loop.
    bool finished() const { return finished_; }

    long dropped() const { return dropped_; }

private:
    bool has_ahead(std::size_t count);
    bool before_out(const Frame& frame) const { return !transport_.out || frame.time < *transport_.out; }
    Time end_of(const Frame& frame) const;
    Frame hand_over();
    std::optional<Frame> advance_live();
    std::optional<Frame> advance_timed(Time patience);
    bool waits_to_catch_up(Time now, Time patience);
    void reach_end();

    bool sounds() const { return heard_ && media_.sound; }
    void start_clock(Time time);
    void stop_clock();
    Time read_clock();
    WallTime wall_time_of(Time time) const;

    /// A moment known both in the source and on the wall.
    struct Anchor {
        Time source;
        WallTime wall;
    };

    Media media_;
    PausableSource source_;
    SourceInfo opened_as_;
    std::function<void()> wake_;
    Transport transport_{.playing = false};
    std::optional<Anchor> clock_;
    std::optional<WallTime> deadline_;
    std::optional<WallTime> late_since_;
    std::deque<Frame> ahead_;
    Time shown_from_{};
    Time shown_until_{};
    bool wanted_ = true;  ///< The next frame shows at once, whatever the clock says.
    bool heard_ = true;
    bool exhausted_ = false;
    bool finished_ = false;
    long dropped_ = 0;
    long replaced_ = 0;  ///< The capture's own count of drops, when last looked at.
    std::unique_ptr<Capture> capture_;
};

}  // namespace filterdeck
