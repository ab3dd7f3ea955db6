#include "core/pipeline/pipeline.hpp"

#include "core/pipeline/slot.hpp"
#include "core/plan/planner.hpp"

namespace filterdeck {

Pipeline::Pipeline(Backend& backend, SideInputs* side_inputs, int slots) : side_inputs_(side_inputs) {
    for (int slot = 0; slot < (backend.is_gpu() ? slots : 1); ++slot) idle_.push_back(std::make_unique<Slot>(backend));
}

Pipeline::~Pipeline() = default;

void Pipeline::submit(const Frame& frame, const Chain& chain, const Extras& extras) {
    add(frame, chain, extras);
    launch();
}

void Pipeline::add(const Frame& frame, const Chain& chain, const Extras& extras) {
    SideInputs* side_inputs = extras.side_inputs != nullptr ? extras.side_inputs : side_inputs_;
    Plan plan = plan_chain(frame, chain, side_inputs, {.keep_original = extras.original, .keep_apart = extras.timings});
    idle_.at(0)->add(frame, std::move(plan), extras, chain.size());
}

void Pipeline::launch() {
    if (idle_.at(0)->frames() == 0) return;
    idle_.front()->launch();
    busy_.push_back(std::move(idle_.front()));
    idle_.pop_front();
}

Filtered Pipeline::collect() {
    Slot& slot = *busy_.at(0);
    if (slot.frames() == 1) {
        idle_.push_back(std::move(busy_.front()));
        busy_.pop_front();
    }
    return slot.collect();
}

}  // namespace filterdeck
