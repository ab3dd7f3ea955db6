#include "app/media/camera/camera_feed.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

// A reader that stays away for longer has paused, and has not lost the pictures in between.
constexpr Time longest_decoding = 500ms;

bool has_mode(const CameraDevice& device, const CameraMode& mode) {
    return std::find(device.modes.begin(), device.modes.end(), mode) != device.modes.end();
}

std::string stall_text(const CameraDevice& device) {
    return device.name + " is sending no pictures";
}

}  // namespace

CameraFeed::CameraFeed(std::shared_ptr<CameraDriver> driver, const CameraDevice& device, const ModeWish& wish,
                       BufferPool host, FeedTiming timing)
    : driver_(std::move(driver)),
      timing_(timing),
      host_(std::move(host)),
      others_(driver_->list()),
      wanted_mode_(choose_mode(device.modes, wish, device.input)) {
    std::erase_if(others_, [&](const CameraDevice& other) { return other.bus == device.bus; });
    open(device, wanted_mode_);
    thread_ = std::jthread([this] { run(); });
}

void CameraFeed::close() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
    // Waking does nothing just before a wait begins, so it is repeated.
    while (!changed_.wait_for(lock, 10ms, [this] { return closed_; })) driver_->wake(thread_);
    newest_.reset();
}

bool CameraFeed::has_stalled() const {
    const std::chrono::duration<double> slow_frames(4 / status_.mode.frame_rate);
    return Clock::now() - heard_at_ > std::max(timing_.stall, std::chrono::duration_cast<Time>(slow_frames));
}

CameraStatus CameraFeed::status() const {
    const std::lock_guard lock(mutex_);
    CameraStatus status = status_;
    if (status.trouble.empty() && has_stalled()) status.trouble = stall_text(status.device);
    for (CameraControl& control : status.controls) {
        if (const auto unsent = unsent_values_.find(control.id); unsent != unsent_values_.end()) {
            control.value = unsent->second;
        }
    }
    return status;
}

void CameraFeed::set_mode(const CameraMode& mode) {
    const std::lock_guard lock(mutex_);
    wanted_mode_ = mode;
    mode_changed_ = true;
    if (has_stalled() && !closed_) driver_->wake(thread_);
}

void CameraFeed::set_control(unsigned id, int value) {
    const std::lock_guard lock(mutex_);
    wanted_values_[id] = unsent_values_[id] = value;
}

std::optional<Shot> CameraFeed::take(Time patience) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, patience, [this] { return newest_ || closing_; })) return std::nullopt;
    const Clock::time_point now = Clock::now();
    if (now - std::exchange(taken_at_, now) < longest_decoding) status_.dropped += replaced_;
    replaced_ = 0;
    return std::exchange(newest_, std::nullopt);
}

void CameraFeed::count_damaged() {
    const std::lock_guard lock(mutex_);
    ++status_.damaged;
}

void CameraFeed::run() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
        if (!stream_ && !mode_changed_ && changed_.wait_for(lock, timing_.retry, [this] { return closing_; })) break;
        const bool reopen = std::exchange(mode_changed_, false) || !stream_;
        lock.unlock();
        try {
            if (reopen) find_again();
            if (stream_) obey();
            std::optional<Shot> shot = stream_ ? stream_->grab(host_) : std::nullopt;
            shot ? deliver(std::move(*shot)) : lose({});
        } catch (const std::exception& error) {
            lose(error.what());
        }
        lock.lock();
    }
    lock.unlock();
    stream_.reset();
    lock.lock();
    closed_ = true;
    changed_.notify_all();
}

/// Each control is a request over the cable, so the caller's thread only leaves them here.
void CameraFeed::obey() {
    std::unique_lock lock(mutex_);
    if (unsent_values_.empty()) return;
    const std::map<unsigned, int> values = unsent_values_;
    const std::vector<CameraControl> before = status_.controls;
    lock.unlock();
    // In the panel's order, where an automatic mode comes before what it takes over.
    for (const CameraControl& control : before) {
        if (values.contains(control.id)) stream_->set_control(control.id, values.at(control.id));
    }
    std::vector<CameraControl> controls = stream_->controls();
    lock.lock();
    status_.controls = std::move(controls);
    for (const auto& [id, value] : values) {
        if (unsent_values_[id] == value) unsent_values_.erase(id);
    }
}

void CameraFeed::deliver(Shot shot) {
    const Clock::time_point now = Clock::now();
    if (shot.taken > now || now - shot.taken > 5s) shot.taken = now;
    const std::lock_guard lock(mutex_);
    if (newest_) ++replaced_;
    newest_ = std::move(shot);
    heard_at_ = now;
    status_.trouble.clear();
    status_.lost = false;
    changed_.notify_all();
}

/// A device that is still held keeps its node, and some do not come back until it is let go.
void CameraFeed::lose(std::string trouble) {
    stream_.reset();
    const std::lock_guard lock(mutex_);
    status_.lost = true;
    if (!trouble.empty()) status_.trouble = std::move(trouble);
    if (!status_.trouble.empty()) return;
    status_.trouble = has_stalled() ? stall_text(status_.device) : status_.device.name + " is disconnected";
}

void CameraFeed::find_again() {
    stream_.reset();
    std::unique_lock lock(mutex_);
    const CameraDevice lost = status_.device;
    const CameraMode mode = wanted_mode_;
    lock.unlock();

    std::optional<CameraDevice> found;
    for (const CameraDevice& device : driver_->list()) {
        // Never another camera of the same make, which may look at something else.
        const bool other = std::any_of(others_.begin(), others_.end(),
                                       [&](const CameraDevice& known) { return known.bus == device.bus; });
        if (device.name != lost.name || other || device.modes.empty()) continue;
        // An infrared node may share the name and the socket, but has other modes.
        if (device.input == lost.input || (!found && has_mode(device, mode))) found = device;
    }
    if (found) open(*found, has_mode(*found, mode) ? mode : choose_mode(found->modes, {}, found->input));
}

void CameraFeed::open(const CameraDevice& device, const CameraMode& mode) {
    stream_ = driver_->open(device, mode);
    std::vector<CameraControl> controls = stream_->controls();
    const std::lock_guard lock(mutex_);
    status_.device = device;
    status_.mode = stream_->mode();
    status_.controls = std::move(controls);
    unsent_values_ = wanted_values_;
    heard_at_ = Clock::now();
}

}  // namespace filterdeck
