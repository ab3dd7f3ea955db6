#include "core/playback/lane.hpp"

#include <algorithm>
#include <utility>

namespace filterdeck {
namespace {

constexpr int most_steps_waiting = 8;

}  // namespace

Lane::Lane(const Transport& transport, std::function<void()> wake, std::function<void()> on_change)
    : wake_(std::move(wake)), on_change_(std::move(on_change)) {
    shared_.status.transport = transport;
}

long Lane::begin_open(const std::string& input) {
    const std::lock_guard lock(mutex_);
    shared_.status.opening = input;
    return ++shared_.newest_open;
}

void Lane::end_open(long number, std::string input, Media media) {
    // Whichever source loses is closed outside the lock.
    std::optional<Opened> opened = Opened{std::move(input), std::move(media)};
    order([&](Shared& shared) {
        if (number == shared.newest_open) shared.opened.swap(opened);
    });
}

void Lane::fail_open(long number, const std::string& error) {
    report([&](Shared& shared) {
        shared.errors.push_back(error);
        if (number != shared.newest_open) return;
        shared.status.opening.clear();
        if (shared.status.input.empty()) shared.status.failure = error;
    });
    wake_();
}

void Lane::change_transport(const std::function<void(Transport&)>& change) {
    order([&](Shared& shared) { change(shared.status.transport); });
}

void Lane::seek(Time time) {
    order([time](Shared& shared) {
        if (!shared.status.source.seekable) return;
        shared.seek = shared.status.position = time;
        shared.steps = 0;
    });
}

void Lane::step(int frames) {
    order([frames](Shared& shared) {
        // A held key must not queue more than a slow source can do before it is let go.
        if (std::abs(shared.steps) < most_steps_waiting) shared.steps += frames;
    });
}

std::optional<Picture> Lane::take_picture() {
    const std::lock_guard lock(mutex_);
    return std::exchange(shared_.mailbox, std::nullopt);
}

std::vector<std::string> Lane::take_errors() {
    const std::lock_guard lock(mutex_);
    return std::exchange(shared_.errors, {});
}

PlayerStatus Lane::status() const {
    const std::lock_guard lock(mutex_);
    return shared_.status;
}

void Lane::order(const std::function<void(Shared&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(shared_);
    }
    wake_();
}

void Lane::report(const std::function<void(Shared&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(shared_);
    }
    on_change_();
}

bool Lane::has_new_source() const {
    const std::lock_guard lock(mutex_);
    return shared_.opened.has_value();
}

void Lane::switch_source() {
    std::optional<Opened> opened;
    {
        const std::lock_guard lock(mutex_);
        opened.swap(shared_.opened);
    }
    if (!opened) return;
    current_ = {};
    counted_drops_ = 0;
    const bool has_sound = opened->media.sound != nullptr;
    const std::shared_ptr<Camera> camera = opened->media.camera;
    seat_.emplace();
    seat_->side_inputs = std::move(opened->media.side_inputs);
    playhead_ = std::make_unique<Playhead>(std::move(opened->media), wake_);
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
        status.failure.clear();
        shared.seek.reset();
        shared.steps = 0;
    });
}

bool Lane::feed(LookRunner& runner, const std::shared_ptr<const Look>& look, Part part, Time patience) {
    if (!playhead_ || !seat_) return false;
    if (part.selected != part_.selected || !part.seen) applied_look_.reset();
    part_ = part;
    seat_->selected = part.selected;
    obey();
    const bool was_moving = playhead_->moving();
    if (was_moving) note_end();
    std::optional<Frame> frame = playhead_->advance(patience);
    if (frame) {
        current_ = std::move(*frame);
        note_position();
    }
    // Whatever comes of this frame, the next wish or deadline is not known yet.
    if (frame || was_moving != playhead_->moving()) wake_();
    seat_->resting = (!playhead_->playing() && !part.held) || playhead_->finished() || playhead_->still();
    const bool outdated =
        current_ && (look != applied_look_ || (seat_->resting && seat_->unsettled)) && !playhead_->moving();
    if (!part.seen || (!frame && !outdated)) {
        if (!under_way()) note_end();
        return false;
    }

    applied_look_ = look;
    try {
        runner.add(current_, look, frame.has_value(), *seat_);
    } catch (const std::exception& error) {
        refusal_ = error.what();
        show_chain_error();
        return false;
    }
    refusal_.clear();
    ++under_way_;
    return true;
}

/// Passes the user's wishes to the playhead. A seek or a step waits until the one before has shown its frame, so
/// that scrubbing keeps the picture moving.
void Lane::obey() {
    std::unique_lock lock(mutex_);
    const Transport transport = shared_.status.transport;
    std::optional<Time> seek;
    int step = 0;
    if (!playhead_->moving()) {
        seek.swap(shared_.seek);
        if (!seek) step = std::clamp(shared_.steps, -1, 1);
        shared_.steps -= step;
    }
    lock.unlock();

    playhead_->set_heard(part_.selected);
    apply(transport);
    if (seek) playhead_->seek(*seek);
    if (step > 0) playhead_->step_forward();
    if (step < 0) playhead_->step_back();
}

void Lane::apply(Transport transport) {
    if (part_.held && !playhead_->live()) transport.playing = false;
    playhead_->apply(transport);
}

void Lane::note_position() {
    const SourceInfo info = playhead_->info();
    const long dropped = playhead_->dropped();
    const std::lock_guard lock(mutex_);
    shared_.status.source = info;
    if (!shared_.seek) shared_.status.position = current_.time;
    shared_.status.dropped += dropped - std::exchange(counted_drops_, dropped);
}

void Lane::deliver(Picture picture) {
    --under_way_;
    std::optional<Picture> newest = std::move(picture);
    report([&](Shared& shared) {
        const bool unseen = shared.mailbox && shared.mailbox->fresh;
        if (unseen && newest->fresh && shared.status.transport.playing) ++shared.status.dropped;
        newest->fresh = newest->fresh || unseen;
        shared.mailbox.swap(newest);
        shared.status.chain_error.clear();
    });
    show_chain_error();
}

void Lane::lose_frame(const std::string& chain_error) {
    --under_way_;
    refusal_ = chain_error;
    show_chain_error();
}

void Lane::show_chain_error() {
    if (!refusal_.empty() && !under_way()) report([&](Shared& shared) { shared.status.chain_error = refusal_; });
}

void Lane::fail(const std::string& error) {
    report([&](Shared& shared) { shared.errors.push_back(shared.status.failure = error); });
}

void Lane::note_end() {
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
    apply(transport);
}

}  // namespace filterdeck
