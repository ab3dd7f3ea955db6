#pragma once

#include <mutex>

#include "core/playback/look_runner.hpp"
#include "core/playback/player_status.hpp"
#include "core/playback/playhead.hpp"

namespace filterdeck {

/// One source of a Player: what the user wants of it, which of its frames is due, and its newest-wins mailbox.
class Lane {
public:
    /// `wake` rouses the pipeline thread, and `on_change` the player's owner.
    Lane(const Transport& transport, std::function<void()> wake, std::function<void()> on_change);

    // For any thread.

    /// Gives the number to end it with. Only the newest open counts.
    long begin_open(const std::string& input);
    void end_open(long number, std::string input, Media media);
    void fail_open(long number, const std::string& error);

    void change_transport(const std::function<void(Transport&)>& change);
    void seek(Time time);
    void step(int frames);
    std::optional<Picture> take_picture();
    std::vector<std::string> take_errors();
    PlayerStatus status() const;

    // For the pipeline thread.

    /// What the player asks of each of its lanes.
    struct Part {
        bool selected = true;
        bool seen = true;   ///< If not, it plays on unfiltered.
        bool held = false;  ///< It stays on its first frame until the others are ready.
    };

    bool has_new_source() const;

    /// No picture of the lane may be under way.
    void switch_source();

    /// Adds the frame that is due to the runner's batch, or the last one again for a new look, and says whether it
    /// did. A frame that the chain refuses is not added. Throws the source's error.
    bool feed(LookRunner& runner, const std::shared_ptr<const Look>& look, Part part, Time patience);

    /// Each frame that was added ends in one of these.
    void deliver(Picture picture);
    void lose_frame(const std::string& chain_error);

    void fail(const std::string& error);

    bool under_way() const { return under_way_ > 0; }
    bool live() const { return playhead_ && playhead_->live(); }

    /// When feed() is next worth calling, unless `wake` comes first.
    std::optional<WallTime> deadline() const { return playhead_ ? playhead_->deadline() : std::nullopt; }

private:
    struct Opened {
        std::string input;
        Media media;
    };

    /// What the threads share, under `mutex_`.
    struct Shared {
        PlayerStatus status;
        std::optional<Opened> opened;
        long newest_open = 0;
        std::optional<Time> seek;
        int steps = 0;
        std::optional<Picture> mailbox;
        std::vector<std::string> errors;
    };

    /// Changes what is shared, and wakes the pipeline thread.
    void order(const std::function<void(Shared&)>& change);
    /// Changes what is shared, and tells the owner.
    void report(const std::function<void(Shared&)>& change);

    void obey();
    void note_position();
    void note_end();
    void apply(Transport transport);
    void show_chain_error();

    std::function<void()> wake_;
    std::function<void()> on_change_;
    mutable std::mutex mutex_;
    Shared shared_;

    // The pipeline thread's own.
    std::unique_ptr<Playhead> playhead_;
    std::optional<Seat> seat_;
    Part part_;
    Frame current_;
    std::shared_ptr<const Look> applied_look_;
    int under_way_ = 0;
    std::string refusal_;  ///< Of the newest frame. It waits for older pictures, which would clear the message.
    long counted_drops_ = 0;
    bool finished_ = false;
};

}  // namespace filterdeck
