#pragma once

#include <memory>
#include <vector>

#include "core/buffer_pool.hpp"
#include "core/pipeline/pipeline.hpp"
#include "core/plan/plan.hpp"

namespace filterdeck {

/// Carries one frame at a time through a plan, on a queue of its own.
class Slot {
public:
    explicit Slot(Backend& backend);

    void start(const Frame& frame, const Plan& plan, const Extras& extras = {}, std::size_t chain_length = 0);
    Filtered finish();

private:
    void run_plan(const Plan& plan, bool timed);
    Frame on_device(const Frame& frame);
    Image fitted(const Image& picture, Size size);
    Frame packed(Image picture, const Packing& packing);

    bool is_gpu_;
    // The queue runs in order, so a buffer may go back to a pool as soon as its last use is queued.
    BufferPool images_;
    BufferPool planes_;
    BufferPool host_;
    std::vector<std::shared_ptr<void>> inputs_in_use_;
    std::vector<int> timed_filters_;
    Filtered result_;
    std::unique_ptr<Queue> queue_;  // Last, so that its work ends before any buffer goes.
};

}  // namespace filterdeck
