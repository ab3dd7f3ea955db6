#include "core/playback/player.hpp"

#include <algorithm>
#include <utility>

#include "core/playback/playhead.hpp"

namespace filterdeck {
namespace {

constexpr Time least_patience = std::chrono::milliseconds(100);
constexpr int most_steps_waiting = 8;

}  // namespace

Player::Player(Backend& backend, SideInputs* side_inputs, Look look, std::function<void()> on_change)
    : on_change_(std::move(on_change)), runner_(backend, side_inputs) {
    shared_.look = std::make_shared<const Look>(std::move(look));
    thread_ = std::jthread([this] { run(); });
}

Player::~Player() {
    order([](Shared& shared) { shared.quitting = true; });
}

void Player::open(std::string input, std::function<Media()> opener) {
    std::erase_if(openers_, [](const auto& task) { return task.wait_for(Time{}) == std::future_status::ready; });
    long number = 0;
    order([&](Shared& shared) {
        shared.status.opening = input;
        number = ++shared.newest_open;
    });
    openers_.push_back(
        std::async(std::launch::async, [this, number, name = std::move(input), open = std::move(opener)] {
            try {
                std::optional<Opened> opened = Opened{name, open()};
                // Whichever source loses is closed outside the lock.
                order([&](Shared& shared) {
                    if (number == shared.newest_open) shared.opened.swap(opened);
                });
            } catch (const std::exception& error) {
                report([&](Shared& shared) {
                    shared.errors.emplace_back(error.what());
                    if (number == shared.newest_open) shared.status.opening.clear();
                });
            }
        }));
}

void Player::set_look(Look look) {
    auto published = std::make_shared<const Look>(std::move(look));
    order([&](Shared& shared) { shared.look.swap(published); });
}

void Player::set_transport(const Transport& transport) {
    order([&](Shared& shared) { shared.status.transport = transport; });
}

void Player::seek(Time time) {
    order([time](Shared& shared) {
        if (!shared.status.source.seekable) return;
        shared.seek = shared.status.position = time;
        shared.steps = 0;
    });
}

void Player::step(int frames) {
    order([frames](Shared& shared) {
        shared.status.transport.playing = false;
        // A held key must not queue more than a slow source can do before it is let go.
        if (std::abs(shared.steps) < most_steps_waiting) shared.steps += frames;
    });
}

std::optional<Picture> Player::take_picture() {
    const std::lock_guard lock(mutex_);
    return std::exchange(shared_.mailbox, std::nullopt);
}

std::vector<std::string> Player::take_errors() {
    const std::lock_guard lock(mutex_);
    return std::exchange(shared_.errors, {});
}

PlayerStatus Player::status() const {
    const std::lock_guard lock(mutex_);
    return shared_.status;
}

void Player::order(const std::function<void(Shared&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(shared_);
        shared_.signalled = true;
    }
    signal_.notify_one();
}

void Player::report(const std::function<void(Shared&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(shared_);
    }
    on_change_();
}

void Player::run() {
    for (;;) {
        bool busy = true;
        try {
            busy = work();
        } catch (const std::exception& error) {
            report([&](Shared& shared) { shared.errors.emplace_back(error.what()); });
        }
        std::unique_lock lock(mutex_);
        const auto signalled = [&] { return busy || shared_.signalled; };
        if (const auto deadline = playhead_ ? playhead_->deadline() : std::nullopt) {
            signal_.wait_until(lock, *deadline, signalled);
        } else {
            signal_.wait(lock, signalled);
        }
        if (shared_.quitting) return;
        shared_.signalled = false;
    }
}

/// Does the most urgent thing, and says whether there was one.
bool Player::work() {
    switch_source();
    if (!playhead_) return false;
    const std::shared_ptr<const Look> look = obey();
    const bool was_moving = playhead_->moving();
    if (was_moving) note_end();
    if (std::optional<Frame> frame = playhead_->advance(std::max(last_cost_, least_patience))) {
        current_ = std::move(*frame);
        submit(look, true);
    } else if (current_ && look != applied_look_ && !playhead_->moving()) {
        submit(look, false);
    } else if (!runner_.empty()) {
        collect();
    } else {
        note_end();
        return was_moving && !playhead_->moving();
    }
    // A live frame queued behind a slow one would only grow old there.
    if (runner_.full() || (!runner_.empty() && playhead_->live())) collect();
    return true;
}

void Player::switch_source() {
    std::optional<Opened> opened;
    {
        const std::lock_guard lock(mutex_);
        opened.swap(shared_.opened);
    }
    if (!opened) return;
    while (!runner_.empty()) collect();
    current_ = {};
    counted_drops_ = 0;
    const bool has_sound = opened->media.sound != nullptr;
    const std::shared_ptr<Camera> camera = opened->media.camera;
    playhead_ = std::make_unique<Playhead>(std::move(opened->media), [this] { order([](Shared&) {}); });
    const SourceInfo info = playhead_->info();
    finished_ = false;
    report([&](Shared& shared) {
        PlayerStatus& status = shared.status;
        if (status.opening == opened->input) status.opening.clear();
        status.input = opened->input;
        status.source = info;
        status.has_sound = has_sound;
        status.camera = camera;
        status.position = status.transport.in = {};
        status.transport.out.reset();
        status.finished = false;
        shared.seek.reset();
        shared.steps = 0;
    });
}

/// Passes the user's wishes to the playhead, and gives the look for the next frame. A seek or a step waits until
/// the one before has shown its frame, so that scrubbing keeps the picture moving.
std::shared_ptr<const Look> Player::obey() {
    std::unique_lock lock(mutex_);
    const Transport transport = shared_.status.transport;
    std::shared_ptr<const Look> look = shared_.look;
    std::optional<Time> seek;
    int step = 0;
    if (!playhead_->moving()) {
        seek.swap(shared_.seek);
        if (!seek) step = std::clamp(shared_.steps, -1, 1);
        shared_.steps -= step;
    }
    lock.unlock();

    // Seeking waits for the decoder, and a picture that is under way must not wait with it.
    while ((seek || step < 0) && !runner_.empty()) collect();
    playhead_->apply(transport);
    if (seek) playhead_->seek(*seek);
    if (step > 0) playhead_->step_forward();
    if (step < 0) playhead_->step_back();
    return look;
}

void Player::submit(const std::shared_ptr<const Look>& look, bool fresh) {
    applied_look_ = look;
    const SourceInfo info = playhead_->info();
    {
        const std::lock_guard lock(mutex_);
        shared_.status.source = info;
        if (!shared_.seek) shared_.status.position = current_.time;
        shared_.status.dropped += playhead_->dropped() - counted_drops_;
    }
    counted_drops_ = playhead_->dropped();
    try {
        runner_.submit(current_, look, fresh);
    } catch (const std::exception& error) {
        // Older pictures go first, or they would clear the message.
        while (!runner_.empty()) collect();
        report([&](Shared& shared) { shared.status.chain_error = error.what(); });
    }
}

void Player::collect() {
    std::optional<Picture> picture = runner_.collect();
    last_cost_ = picture->cost;
    report([&](Shared& shared) {
        const bool unseen = shared.mailbox && shared.mailbox->fresh;
        if (unseen && picture->fresh && shared.status.transport.playing) ++shared.status.dropped;
        picture->fresh = picture->fresh || unseen;
        shared.mailbox.swap(picture);
        shared.status.chain_error.clear();
    });
}

void Player::note_end() {
    if (finished_ == playhead_->finished()) return;
    finished_ = playhead_->finished();
    Transport transport;
    report([&](Shared& shared) {
        PlayerStatus& status = shared.status;
        status.finished = finished_;
        if (finished_ && status.source.seekable && !status.source.still) status.transport.playing = false;
        transport = status.transport;
    });
    // At once, so that the playhead sees the next press of play as a change.
    playhead_->apply(transport);
}

}  // namespace filterdeck
