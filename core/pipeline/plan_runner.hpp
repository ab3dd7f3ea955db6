#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/buffer_pool.hpp"
#include "core/pipeline/bound_plan.hpp"

namespace filterdeck {

/// Queues the work of several plans at once. Steps of the same filter with equal ops go through one Queue::run,
/// whatever their sizes: those of different plans, and neighbours in one plan that do not depend on each other.
/// It never waits for the queue, whose work must end before the runner does.
class PlanRunner {
public:
    explicit PlanRunner(Backend& backend);

    /// Always on the same queue, since a buffer is used again as soon as its last use is queued. No plan may write an
    /// image that another is bound to. If `timed`, a time is marked before the first op and after each.
    void run(Queue& queue, std::span<BoundPlan> plans, bool timed = false);

    /// The filter of each timed op since the last release_inputs(); -1 for making a frame upright.
    std::span<const int> timed_filters() const { return timed_filters_; }

    /// Lets go of the frames that the plans read. Call it once the queue has done their work.
    void release_inputs();

    /// An image for further work on the same queue.
    Image image(Size size, Layout layout) { return images_.image(size, layout); }

private:
    /// How far a plan has come.
    struct Cursor {
        BoundPlan* bound = nullptr;
        std::size_t next = 0;
        std::vector<std::size_t> last_uses{};

        std::span<const Step> rest() const { return std::span(bound->plan.steps).subspan(next); }
    };

    void unpack_inputs(Queue& queue, BoundPlan& bound);
    const Step* furthest_behind() const;
    void take_jobs(Cursor& cursor, const Step& model);
    ImageView whole(BoundPlan& bound, ImageId image);

    bool is_gpu_;
    BufferPool images_;
    BufferPool planes_;
    std::vector<Cursor> cursors_;
    std::vector<Job> jobs_;
    std::vector<Image*> spent_;  ///< Images that `jobs_` are the last to use.
    std::vector<std::shared_ptr<void>> inputs_in_use_;
    std::vector<int> timed_filters_;
};

}  // namespace filterdeck
