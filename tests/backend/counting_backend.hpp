#pragma once

#include <mutex>
#include <utility>

#include "core/backend.hpp"
#include "core/forwarding_queue.hpp"

namespace filterdeck::test {

/// Another back end, with a count of its buffers and launches. It must outlive them.
class CountingBackend final : public Backend {
public:
    explicit CountingBackend(Backend& inner) : inner_(&inner) {}

    int allocations() const { return allocations_; }
    int alive() const { return alive_; }

    /// The number of jobs in each Queue::run since the last call.
    std::vector<std::size_t> take_launches() {
        const std::lock_guard lock(mutex_);
        return std::exchange(launches_, {});
    }

    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        const auto buffer = inner_->allocate(memory, bytes);
        ++allocations_;
        ++alive_;
        return {buffer.get(), [this, buffer](std::uint8_t*) { --alive_; }};
    }

    std::string_view name() const override { return inner_->name(); }
    std::string description() const override { return inner_->description(); }
    bool is_gpu() const override { return inner_->is_gpu(); }
    std::unique_ptr<Queue> create_queue() override { return std::make_unique<CountingQueue>(*this); }
    std::unique_ptr<SharedTexture> share_texture(unsigned gl_texture) override {
        return inner_->share_texture(gl_texture);
    }

private:
    class CountingQueue final : public ForwardingQueue {
    public:
        explicit CountingQueue(CountingBackend& owner) : ForwardingQueue(owner.inner_->create_queue()), owner_(owner) {}

        void run(const Op& op, std::span<const Job> jobs) override {
            ForwardingQueue::run(op, jobs);
            const std::lock_guard lock(owner_.mutex_);
            owner_.launches_.push_back(jobs.size());
        }

    private:
        CountingBackend& owner_;
    };

    Backend* inner_;
    int allocations_ = 0;
    int alive_ = 0;
    std::mutex mutex_;
    std::vector<std::size_t> launches_;
};

}  // namespace filterdeck::test
