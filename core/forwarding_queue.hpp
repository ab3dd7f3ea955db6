#pragma once

#include <utility>

#include "core/backend.hpp"

namespace filterdeck {

/// Passes each call to another queue, for a class that changes only a part of what that does.
class ForwardingQueue : public Queue {
public:
    explicit ForwardingQueue(std::unique_ptr<Queue> inner) : inner_(std::move(inner)) {}

    void run(const Op& op, std::span<const Job> jobs) override { inner_->run(op, jobs); }
    void copy(Plane from, Plane to, Size extent) override { inner_->copy(from, to, extent); }
    void unpack(const Frame& frame, const PixelProgram& program, ImageView target) override {
        inner_->unpack(frame, program, target);
    }
    void pack(ImageView source, const Frame& frame) override { inner_->pack(source, frame); }
    void mark_time() override { inner_->mark_time(); }
    std::vector<double> finish() override { return inner_->finish(); }

protected:
    std::unique_ptr<Queue> take_inner() { return std::move(inner_); }

private:
    std::unique_ptr<Queue> inner_;
};

}  // namespace filterdeck
