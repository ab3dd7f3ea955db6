#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace filterdeck {

/// A bounded queue between threads.
template <class Item>
class Channel {
public:
    explicit Channel(std::size_t capacity) : capacity_(capacity) {}

    /// Waits for room. False, and the item is dropped, once the channel is closed.
    bool push(Item item) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || items_.size() < capacity_; });
        if (closed_) return false;
        items_.push_back(std::move(item));
        changed_.notify_all();
        return true;
    }

    /// Never waits: the oldest item makes room, and is returned.
    std::optional<Item> push_newest(Item item) {
        const std::lock_guard lock(mutex_);
        std::optional<Item> dropped = items_.size() < capacity_ ? std::nullopt : take();
        items_.push_back(std::move(item));
        changed_.notify_all();
        return dropped;
    }

    /// Waits for an item. Nothing once the channel is closed and empty.
    std::optional<Item> pop() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || !items_.empty(); });
        return take();
    }

    /// The same, but nothing also at `deadline`.
    std::optional<Item> pop_until(std::chrono::steady_clock::time_point deadline) {
        std::unique_lock lock(mutex_);
        changed_.wait_until(lock, deadline, [this] { return closed_ || !items_.empty(); });
        return take();
    }

    std::optional<Item> try_pop() {
        const std::lock_guard lock(mutex_);
        return take();
    }

    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

private:
    std::optional<Item> take() {
        if (items_.empty()) return std::nullopt;
        std::optional<Item> item = std::move(items_.front());
        items_.pop_front();
        changed_.notify_all();
        return item;
    }

    std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
    bool closed_ = false;
};

}  // namespace filterdeck
