#include "core/pipeline/pipeline.hpp"

#include "core/pipeline/slot.hpp"
#include "core/plan/planner.hpp"

namespace filterdeck {

Pipeline::Pipeline(Backend& backend, SideInputs* side_inputs, int slots) : side_inputs_(side_inputs) {
    for (int slot = 0; slot < (backend.is_gpu() ? slots : 1); ++slot) idle_.push_back(std::make_unique<Slot>(backend));
}

Pipeline::~Pipeline() = default;

void Pipeline::submit(const Frame& frame, const Chain& chain, const Extras& extras) {
    const Plan plan =
        plan_chain(frame, chain, side_inputs_, {.keep_original = extras.original, .keep_apart = extras.timings});
    idle_.at(0)->start(frame, plan, extras, chain.size());
    busy_.push_back(std::move(idle_.front()));
    idle_.pop_front();
}

Filtered Pipeline::collect() {
    idle_.push_back(std::move(busy_.at(0)));
    busy_.pop_front();
    return idle_.back()->finish();
}

}  // namespace filterdeck
