#include "app/commands/recycling_backend.hpp"

#include "core/forwarding_queue.hpp"

namespace filterdeck {

class RecyclingBackend::LentQueue final : public ForwardingQueue {
public:
    LentQueue(RecyclingBackend& owner, std::unique_ptr<Queue> inner)
        : ForwardingQueue(std::move(inner)), owner_(owner) {}

    ~LentQueue() override {
        try {
            finish();
            const std::lock_guard lock(owner_.mutex_);
            owner_.idle_queues_.push_back(take_inner());
        } catch (const std::exception&) {
            // A queue that has failed is not used again.
        }
    }
    LentQueue(const LentQueue&) = delete;
    LentQueue& operator=(const LentQueue&) = delete;

private:
    RecyclingBackend& owner_;
};

void RecyclingBackend::recycle() {
    const std::lock_guard lock(mutex_);
    lent_.clear();
}

std::shared_ptr<std::uint8_t> RecyclingBackend::allocate(Memory memory, std::size_t bytes) {
    std::shared_ptr<std::uint8_t> buffer = (memory == Memory::host ? host_ : device_).acquire(bytes);
    const std::lock_guard lock(mutex_);
    return lent_.emplace_back(std::move(buffer));
}

std::unique_ptr<Queue> RecyclingBackend::create_queue() {
    const std::lock_guard lock(mutex_);
    if (idle_queues_.empty()) idle_queues_.push_back(inner_.create_queue());
    auto queue = std::make_unique<LentQueue>(*this, std::move(idle_queues_.back()));
    idle_queues_.pop_back();
    return queue;
}

}  // namespace filterdeck
