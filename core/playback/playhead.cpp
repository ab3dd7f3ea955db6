#include "core/playback/playhead.hpp"

#include <algorithm>
#include <utility>

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

// A sound's position comes in steps of its device's buffer; following each would make the picture stutter.
constexpr Time sound_tolerance = 20ms;
// Further behind than this the decoder is too slow to catch up, and the clock waits for it instead.
constexpr Time greatest_lag = 500ms;
constexpr Time assumed_frame_duration = 40ms;

WallTime wall_now() {
    return std::chrono::steady_clock::now();
}

Time scaled(Time time, double factor) {
    return std::chrono::duration_cast<Time>(time * factor);
}

}  // namespace

Playhead::Playhead(Media media, std::function<void()> wake)
    : media_(std::move(media)),
      source_(*media_.source),
      opened_as_(info()),
      wake_(std::move(wake)),
      capture_(std::make_unique<Capture>(source_, wake_)) {}

void Playhead::apply(const Transport& transport) {
    const Transport before = std::exchange(transport_, transport);
    if (transport == before) return;
    if (media_.sound) media_.sound->set_volume(transport.muted ? 0 : transport.volume);
    if (!transport.playing || transport.speed != before.speed) stop_clock();
    if (!transport.playing || before.playing) return;
    if (opened_as_.live && !wanted_) {
        capture_->try_next();  // It is as old as the pause.
        replaced_ = capture_->dropped();
    }
    if (finished_ && opened_as_.seekable && !opened_as_.still) seek(transport.in);
}

void Playhead::set_heard(bool heard) {
    if (heard == heard_) return;
    const std::optional<Time> now = clock_ ? std::optional(read_clock()) : std::nullopt;
    if (now) stop_clock();
    heard_ = heard;
    if (now) start_clock(*now);
}

void Playhead::seek(Time time) {
    if (!opened_as_.seekable) return;
    if (const std::optional<Time> duration = info().duration) time = std::min(time, *duration - 1ms);
    stop_clock();
    capture_.reset();
    ahead_.clear();
    finished_ = false;
    wanted_ = true;
    capture_ = std::make_unique<Capture>(source_, wake_, std::max(time, Time{}));
    exhausted_ = false;
}

void Playhead::step_back() {
    seek(shown_from_ - 1ns);
}

std::optional<Frame> Playhead::advance(Time patience) {
    deadline_.reset();
    // A stream is read on, since its server would hang up on a reader that stops.
    const bool may_rest = opened_as_.live && !opened_as_.seekable && opened_as_.name.find("://") == std::string::npos;
    source_.set_paused(may_rest && !transport_.playing && !wanted_);
    if (wanted_) {
        const bool arrived = has_ahead(1);
        wanted_ = !arrived && !exhausted_;
        if (arrived) return hand_over();
        finished_ = exhausted_;
        return std::nullopt;
    }
    if (opened_as_.still) finished_ = true;
    if (!transport_.playing || finished_) return std::nullopt;
    return opened_as_.live ? advance_live() : advance_timed(patience);
}

bool Playhead::has_ahead(std::size_t count) {
    while (ahead_.size() < count && !exhausted_) {
        const bool ended = capture_->ended();
        std::optional<Frame> frame = ended ? capture_->next() : capture_->try_next();
        if (!frame) {
            exhausted_ = ended;
            break;
        }
        ahead_.push_back(std::move(*frame));
    }
    return ahead_.size() >= count;
}

Time Playhead::end_of(const Frame& frame) const {
    return frame.time + (frame.duration > Time{} ? frame.duration : assumed_frame_duration);
}

Frame Playhead::hand_over() {
    Frame frame = std::move(ahead_.front());
    ahead_.pop_front();
    shown_from_ = frame.time;
    shown_until_ = end_of(frame);
    late_since_.reset();
    // A file is read ahead, so its frame's delay starts when the frame is due.
    if (clock_) frame.arrival = std::max(frame.arrival, wall_time_of(frame.time));
    return frame;
}

std::optional<Frame> Playhead::advance_live() {
    const long replaced = capture_->dropped();
    dropped_ += replaced - std::exchange(replaced_, replaced);
    if (has_ahead(1)) return hand_over();
    finished_ = exhausted_;
    return std::nullopt;
}

std::optional<Frame> Playhead::advance_timed(Time patience) {
    if (!clock_) start_clock(shown_from_);
    const Time now = read_clock();
    while (has_ahead(2) && before_out(ahead_[1]) && ahead_[1].time <= now) {
        ahead_.pop_front();
        ++dropped_;
    }
    if (ahead_.empty() && !exhausted_) return std::nullopt;

    const bool at_end = ahead_.empty() || !before_out(ahead_.front());
    const Time due = at_end ? shown_until_ : ahead_.front().time;
    if (now < due) {
        deadline_ = wall_time_of(due);
        return std::nullopt;
    }
    if (at_end) {
        reach_end();
        return std::nullopt;
    }
    if (waits_to_catch_up(now, patience)) return std::nullopt;
    if (now - end_of(ahead_.front()) > scaled(greatest_lag, transport_.speed)) start_clock(due);
    return hand_over();
}

bool Playhead::waits_to_catch_up(Time now, Time patience) {
    if (ahead_.size() > 1 || exhausted_ || now < end_of(ahead_.front())) return false;
    if (!late_since_) late_since_ = wall_now();
    deadline_ = *late_since_ + patience;
    return wall_now() < *deadline_;
}

void Playhead::reach_end() {
    stop_clock();
    finished_ = true;
    if (transport_.loop) seek(transport_.in);
}

void Playhead::start_clock(Time time) {
    if (sounds()) media_.sound->play(time, transport_.speed);
    clock_ = Anchor{time, wall_now()};
}

void Playhead::stop_clock() {
    if (clock_ && sounds()) media_.sound->pause();
    clock_.reset();
    late_since_.reset();
}

Time Playhead::read_clock() {
    const WallTime wall = wall_now();
    const Time own = clock_->source + scaled(wall - clock_->wall, transport_.speed);
    const std::optional<Time> heard = sounds() ? media_.sound->position() : std::nullopt;
    if (!heard || std::chrono::abs(*heard - own) <= sound_tolerance) return own;
    clock_ = Anchor{*heard, wall};
    return *heard;
}

WallTime Playhead::wall_time_of(Time time) const {
    return clock_->wall + scaled(time - clock_->source, 1 / transport_.speed);
}

}  // namespace filterdeck
