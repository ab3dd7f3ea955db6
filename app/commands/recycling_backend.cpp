#include "app/commands/recycling_backend.hpp"

namespace filterdeck {

class RecyclingBackend::LentQueue final : public Queue {
public:
    LentQueue(RecyclingBackend& owner, std::unique_ptr<Queue> inner) : owner_(owner), inner_(std::move(inner)) {}

    ~LentQueue() override {
        try {
            inner_->finish();
            const std::lock_guard lock(owner_.mutex_);
            owner_.idle_queues_.push_back(std::move(inner_));
        } catch (const std::exception&) {
            // A queue that has failed is not used again.
        }
    }
    LentQueue(const LentQueue&) = delete;
    LentQueue& operator=(const LentQueue&) = delete;

    void run(const Op& op, std::span<const Job> jobs) override { inner_->run(op, jobs); }
    void copy(Plane from, Plane to, Size extent) override { inner_->copy(from, to, extent); }
    void unpack(const Frame& frame, const PixelProgram& program, ImageView target) override {
        inner_->unpack(frame, program, target);
    }
    void pack(ImageView source, const Frame& frame) override { inner_->pack(source, frame); }
    void mark_time() override { inner_->mark_time(); }
    std::vector<double> finish() override { return inner_->finish(); }

private:
    RecyclingBackend& owner_;
    std::unique_ptr<Queue> inner_;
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
