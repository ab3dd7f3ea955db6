#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <string>
#include <thread>

#include "core/playback/look_runner.hpp"
#include "core/playback/player_status.hpp"

namespace filterdeck {

class Lane;

/// Throws a UsageError if that is more than the window shows.
void check_window_inputs(std::size_t count);

/// Plays one source or several through a Look on a thread of its own, and leaves each picture in its source's
/// newest-wins mailbox. Frames that are due together are filtered as one batch. One source is selected: it alone is
/// heard, gets more of the Look than the chain, and is meant by each call that names none.
/// One thread gives the orders. No call waits for a source or a filter. While nothing plays and nothing changes, the
/// player's thread sleeps.
class Player {
public:
    struct Opener {
        std::string input;
        std::function<Media()> open;
    };

    /// `on_change` is called from other threads when there is a new picture, status or error.
    Player(Backend& backend, SideInputs* side_inputs, Look look, std::function<void()> on_change);
    ~Player();

    /// Runs `opener` in the background, and switches to what it gives. If it throws, the old source plays on.
    void open(std::string input, std::function<Media()> opener);

    /// Opens these, at least one, in place of all sources. Files stay on their first frames until release(), so
    /// that they start together and lose nothing to the set-up; or until none has opened for two seconds.
    void open_all(std::vector<Opener> openers);
    void release();

    /// Opens one more, and selects it.
    void add(Opener opener);

    /// There must be another.
    void close_selected();

    /// While the selected source is `alone`, the others play on unfiltered.
    void select(int source, bool alone);
    int selected() const { return orders_.selected; }
    int sources() const { return static_cast<int>(orders_.lanes.size()); }

    void set_look(Look look);

    /// Only the marks are the selected source's own.
    void set_transport(const Transport& transport);

    /// Goes to the frame that shows at `time`. Of several seeks in a row, only the newest need be made.
    void seek(Time time);

    /// Pauses every source, and moves by `frames` in either direction.
    void step(int frames);

    std::optional<Picture> take_picture(std::optional<int> source = {});
    std::vector<std::string> take_errors(std::optional<int> source = {});
    PlayerStatus status(std::optional<int> source = {}) const;

private:
    using Lanes = std::vector<std::shared_ptr<Lane>>;

    struct Orders {
        Lanes lanes;
        int selected = 0;
        bool alone = false;
        std::shared_ptr<const Look> look;
        long groups_opened = 0;
        bool released = true;
        bool quitting = false;
    };

    /// Changes the orders, and wakes the pipeline thread.
    void order(const std::function<void(Orders&)>& change);
    Lane& lane(std::optional<int> source = {}) const;
    std::shared_ptr<Lane> make_lane(const Transport& transport);
    void start_opening(const std::shared_ptr<Lane>& target, Opener opener);

    void run();
    bool take_orders();
    std::optional<WallTime> deadline() const;
    bool work();
    void feed_lanes();
    void launch(Lanes batch);
    void collect();

    std::function<void()> on_change_;
    std::mutex mutex_;
    std::condition_variable signal_;
    bool signalled_ = false;
    Orders orders_;  ///< Written under `mutex_`, by the thread that gives them.

    // The pipeline thread's own.
    Orders obeyed_;
    std::deque<Lanes> batches_;           ///< Under way, oldest first.
    std::optional<WallTime> held_until_;  ///< While sources that were opened together wait for each other.
    WallTime next_batch_{};
    Time last_cost_{};
    LookRunner runner_;

    std::vector<std::future<void>> openers_;
    std::jthread thread_;
};

}  // namespace filterdeck
