#pragma once

#include "core/backend.hpp"

namespace filterdeck::test {

/// Another back end, with a count of its buffers. It must outlive them.
class CountingBackend final : public Backend {
public:
    explicit CountingBackend(Backend& inner) : inner_(&inner) {}

    int allocations() const { return allocations_; }
    int alive() const { return alive_; }

    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        const auto buffer = inner_->allocate(memory, bytes);
        ++allocations_;
        ++alive_;
        return {buffer.get(), [this, buffer](std::uint8_t*) { --alive_; }};
    }

    std::string_view name() const override { return inner_->name(); }
    std::string description() const override { return inner_->description(); }
    bool is_gpu() const override { return inner_->is_gpu(); }
    std::unique_ptr<Queue> create_queue() override { return inner_->create_queue(); }
    std::unique_ptr<SharedTexture> share_texture(unsigned gl_texture) override {
        return inner_->share_texture(gl_texture);
    }

private:
    Backend* inner_;
    int allocations_ = 0;
    int alive_ = 0;
};

}  // namespace filterdeck::test
