#include "core/playback/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/playback/lane.hpp"

namespace filterdeck {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t max_window_inputs = 16;
constexpr Time least_patience = 100ms;
// The frames of several sources that fall due within this time share a batch.
constexpr Time batch_interval = 4ms;
// Sources start without one that is this much slower to open than the one before it.
constexpr Time longest_hold = 2s;

}  // namespace

void check_window_inputs(std::size_t count) {
    if (count > max_window_inputs)
        throw UsageError(fmt::format("the window shows at most {} inputs, not {}", max_window_inputs, count));
}

Player::Player(Backend& backend, SideInputs* side_inputs, Look look, std::function<void()> on_change)
    : on_change_(std::move(on_change)), runner_(backend, side_inputs) {
    orders_.lanes = {make_lane({})};
    orders_.look = std::make_shared<const Look>(std::move(look));
    thread_ = std::jthread([this] { run(); });
}

Player::~Player() {
    order([](Orders& orders) { orders.quitting = true; });
}

void Player::open(std::string input, std::function<Media()> opener) {
    start_opening(orders_.lanes[orders_.selected], {std::move(input), std::move(opener)});
}

void Player::open_all(std::vector<Opener> openers) {
    Lanes lanes;
    for (Opener& opener : openers) start_opening(lanes.emplace_back(make_lane(status().transport)), std::move(opener));
    order([&](Orders& orders) {
        orders.lanes.swap(lanes);
        orders.selected = 0;
        ++orders.groups_opened;
        orders.released = false;
    });
}

void Player::release() {
    if (!orders_.released) order([](Orders& orders) { orders.released = true; });
}

void Player::add(Opener opener) {
    const std::shared_ptr<Lane> added = make_lane(status().transport);
    start_opening(added, std::move(opener));
    order([&](Orders& orders) {
        orders.selected = sources();
        orders.lanes.push_back(added);
    });
}

void Player::close_selected() {
    const std::shared_ptr<Lane> closed = orders_.lanes[orders_.selected];  // Not under the lock.
    order([&](Orders& orders) {
        std::erase(orders.lanes, closed);
        orders.selected = std::min(orders.selected, sources() - 1);
    });
}

void Player::select(int source, bool alone) {
    if (source == orders_.selected && alone == orders_.alone) return;
    order([=](Orders& orders) {
        orders.selected = source;
        orders.alone = alone;
    });
}

void Player::set_look(Look look) {
    auto published = std::make_shared<const Look>(std::move(look));
    order([&](Orders& orders) { orders.look.swap(published); });
}

void Player::set_transport(const Transport& transport) {
    // A source stops by itself at its end, which a change of volume must not spread.
    const bool toggled = transport.playing != status().transport.playing;
    for (const std::shared_ptr<Lane>& each : orders_.lanes) {
        each->change_transport([&](Transport& own) {
            const Transport before = std::exchange(own, transport);
            if (each.get() == &lane()) return;
            own.in = before.in;
            own.out = before.out;
            if (!toggled) own.playing = before.playing;
        });
    }
}

void Player::seek(Time time) {
    lane().seek(time);
}

void Player::step(int frames) {
    for (const std::shared_ptr<Lane>& each : orders_.lanes)
        each->change_transport([](Transport& transport) { transport.playing = false; });
    lane().step(frames);
}

std::optional<Picture> Player::take_picture(std::optional<int> source) {
    return lane(source).take_picture();
}

std::vector<std::string> Player::take_errors(std::optional<int> source) {
    return lane(source).take_errors();
}

PlayerStatus Player::status(std::optional<int> source) const {
    return lane(source).status();
}

void Player::order(const std::function<void(Orders&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(orders_);
        signalled_ = true;
    }
    signal_.notify_one();
}

Lane& Player::lane(std::optional<int> source) const {
    return *orders_.lanes.at(source.value_or(orders_.selected));
}

std::shared_ptr<Lane> Player::make_lane(const Transport& transport) {
    const auto wake = [this] { order([](Orders&) {}); };
    return std::make_shared<Lane>(transport, wake, on_change_);
}

void Player::start_opening(const std::shared_ptr<Lane>& target, Opener opener) {
    std::erase_if(openers_, [](const auto& task) { return task.wait_for(Time{}) == std::future_status::ready; });
    const long number = target->begin_open(opener.input);
    openers_.push_back(std::async(std::launch::async, [number, weak = std::weak_ptr(target), job = std::move(opener)] {
        try {
            Media media = job.open();
            if (const auto waiting = weak.lock()) waiting->end_open(number, job.input, std::move(media));
        } catch (const std::exception& error) {
            if (const auto waiting = weak.lock()) waiting->fail_open(number, error.what());
        }
    }));
}

void Player::run() {
    while (take_orders()) {
        if (work()) continue;
        std::unique_lock lock(mutex_);
        const auto signalled = [this] { return signalled_; };
        if (const std::optional<WallTime> due = deadline()) {
            signal_.wait_until(lock, *due, signalled);
        } else {
            signal_.wait(lock, signalled);
        }
    }
}

bool Player::take_orders() {
    if (obeyed_.lanes.size() > 1 && batches_.empty()) std::this_thread::sleep_until(next_batch_);
    std::unique_lock lock(mutex_);
    signalled_ = false;
    Orders orders = orders_;
    lock.unlock();
    if (orders.groups_opened != obeyed_.groups_opened) held_until_ = Clock::now() + longest_hold;
    obeyed_ = std::move(orders);
    return !obeyed_.quitting;
}

std::optional<WallTime> Player::deadline() const {
    std::optional<WallTime> first = held_until_;
    for (const std::shared_ptr<Lane>& each : obeyed_.lanes) {
        if (const std::optional<WallTime> due = each->deadline(); due && (!first || due < first)) first = due;
    }
    return first;
}

/// Does the most urgent thing, and says whether there may be more.
bool Player::work() {
    if (obeyed_.released || Clock::now() >= held_until_) held_until_.reset();
    const std::size_t under_way = batches_.size();
    const bool gathering = obeyed_.lanes.size() > 1 && Clock::now() < next_batch_;
    if (!gathering) feed_lanes();
    if (batches_.empty()) return gathering;
    // A live frame queued behind a slow one would only grow old there.
    const bool live = std::ranges::any_of(batches_.back(), &Lane::live);
    if (batches_.size() <= under_way || runner_.full() || live) collect();
    return true;
}

void Player::feed_lanes() {
    Lanes batch;
    for (const std::shared_ptr<Lane>& each : obeyed_.lanes) {
        const bool selected = each == obeyed_.lanes[obeyed_.selected];
        try {
            if (each->has_new_source()) {
                while (each->under_way()) collect();
                each->switch_source();
                if (held_until_) held_until_ = Clock::now() + longest_hold;
            }
            const Lane::Part part{selected, selected || !obeyed_.alone, held_until_.has_value()};
            if (each->feed(runner_, obeyed_.look, part, std::max(last_cost_, least_patience))) batch.push_back(each);
        } catch (const std::exception& error) {
            each->fail(error.what());
            order([](Orders&) {});
        }
    }
    if (!batch.empty()) launch(std::move(batch));
}

void Player::launch(Lanes batch) {
    next_batch_ = Clock::now() + batch_interval;
    try {
        runner_.launch();
        batches_.push_back(std::move(batch));
    } catch (const std::exception& error) {
        for (const std::shared_ptr<Lane>& each : batch) each->lose_frame(error.what());
    }
}

void Player::collect() {
    const Lanes batch = std::move(batches_.front());
    batches_.pop_front();
    std::string failure;  // The batch is one piece of work, so it fails as one.
    for (const std::shared_ptr<Lane>& each : batch) {
        try {
            Picture picture = runner_.collect();
            last_cost_ = picture.cost;
            if (failure.empty()) each->deliver(std::move(picture));
        } catch (const std::exception& error) {
            failure = error.what();
        }
        if (!failure.empty()) each->lose_frame(failure);
    }
}

}  // namespace filterdeck
