#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <string>
#include <thread>

#include "core/playback/look_runner.hpp"

namespace filterdeck {

class Playhead;

struct PlayerStatus {
    std::string input{};  ///< The name that the playing source was opened under; empty if there is none.
    SourceInfo source{};
    bool has_sound = false;
    std::shared_ptr<Camera> camera{};
    std::string opening{};  ///< The input that is being opened, if one is.
    Transport transport{};
    Time position{};            ///< Of the newest frame, or of the seek that is under way.
    bool finished = false;      ///< At the end, with the last picture in the mailbox.
    std::string chain_error{};  ///< Why the newest frame could not be filtered.
    long dropped = 0;           ///< Frames that were late, or that nobody took from the mailbox.
};

/// Plays a source through a Look on a thread of its own, and leaves each picture in a newest-wins mailbox.
/// No call waits for a source or a filter. While nothing plays and nothing changes, the thread sleeps.
class Player {
public:
    /// `on_change` is called from other threads when there is a new picture, status or error.
    Player(Backend& backend, SideInputs* side_inputs, Look look, std::function<void()> on_change);
    ~Player();

    /// Runs `opener` in the background, and switches to what it gives. If it throws, the old source plays on.
    void open(std::string input, std::function<Media()> opener);

    void set_look(Look look);
    void set_transport(const Transport& transport);

    /// Goes to the frame that shows at `time`. Of several seeks in a row, only the newest need be made.
    void seek(Time time);

    /// Pauses, and moves by `frames` in either direction.
    void step(int frames);

    std::optional<Picture> take_picture();
    std::vector<std::string> take_errors();
    PlayerStatus status() const;

private:
    struct Opened {
        std::string input;
        Media media;
    };

    /// What the threads share, under `mutex_`.
    struct Shared {
        PlayerStatus status;
        std::shared_ptr<const Look> look;
        std::optional<Opened> opened;
        long newest_open = 0;
        std::optional<Time> seek;
        int steps = 0;
        std::optional<Picture> mailbox;
        std::vector<std::string> errors;
        bool signalled = false;
        bool quitting = false;
    };

    /// Changes what is shared, and wakes the pipeline thread.
    void order(const std::function<void(Shared&)>& change);
    /// Changes what is shared, and tells the owner.
    void report(const std::function<void(Shared&)>& change);

    void run();
    bool work();
    void switch_source();
    std::shared_ptr<const Look> obey();
    void submit(const std::shared_ptr<const Look>& look, bool fresh);
    void collect();
    void note_end();

    std::function<void()> on_change_;
    mutable std::mutex mutex_;
    std::condition_variable signal_;
    Shared shared_;

    // The pipeline thread's own.
    std::unique_ptr<Playhead> playhead_;
    Frame current_;
    std::shared_ptr<const Look> applied_look_;
    LookRunner runner_;
    Time last_cost_{};
    long counted_drops_ = 0;
    bool finished_ = false;

    std::vector<std::future<void>> openers_;
    std::jthread thread_;
};

}  // namespace filterdeck
