#pragma once

#include <memory>
#include <vector>

#include "core/pipeline/pipeline.hpp"
#include "core/pipeline/plan_runner.hpp"

namespace filterdeck {

/// Carries one batch of frames at a time through their plans, on a queue of its own.
class Slot {
public:
    explicit Slot(Backend& backend);

    void add(const Frame& frame, Plan plan, const Extras& extras = {}, std::size_t chain_length = 0);

    /// Starts the frames that were added. If it throws, they are forgotten.
    void launch();

    /// Waits for the batch, and gives the next of its frames.
    Filtered collect();

    /// Those that were added and are not yet collected.
    std::size_t frames() const { return results_.size() - collected_; }

private:
    void finish();
    Image fitted(const Image& picture, Size size);
    Frame packed(const Filtered& filtered, const Packing& packing);

    bool is_gpu_;
    PlanRunner runner_;
    // The queue runs in order, so a buffer may go back to a pool as soon as its last use is queued.
    BufferPool planes_;
    BufferPool host_;
    std::vector<BoundPlan> plans_;
    std::vector<std::optional<Packing>> packings_;
    std::vector<Filtered> results_;
    std::vector<double> filter_microseconds_;  ///< Of the whole batch.
    std::size_t collected_ = 0;
    bool timed_ = false;
    std::unique_ptr<Queue> queue_;  // Last, so that its work ends before any buffer goes.
};

}  // namespace filterdeck
