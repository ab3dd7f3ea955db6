#include "core/plan/planner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/plan/confine.hpp"
#include "core/plan/lowering.hpp"
#include "core/plan/passes.hpp"

namespace filterdeck {

Plan plan_chain(const Frame& frame, const Chain& chain, SideInputs* side_inputs, PlanOptions options) {
    check_length(chain);
    Plan plan;
    plan.steps.reserve(chain.size() + 2);
    Lowering lowering(plan, frame, {side_inputs, frame.time, options.optimize});
    const ImageId source = plan.result = lowering.picture();
    if (options.keep_original) plan.original = source;
    const auto pictures = named_pictures(chain);
    const bool keep_source = options.keep_original || std::count(pictures.begin(), pictures.end(), source_picture) > 0;

    for (int index = 0; index < std::ssize(chain); ++index) {
        const Filter& filter = chain[index];
        if (filter.bypassed) continue;
        try {
            for (const Mask& mask : masks_of(filter, plan.images[plan.result].size, frame, std::nullopt)) {
                const std::size_t first_step = plan.steps.size();
                lowering.begin_filter(index, plan.result, mask.hiding_radius);
                filter.type->lower(filter, lowering);
                const Change change{plan.result, lowering.picture(), first_step, index,
                                    !keep_source || plan.result != source};
                plan.result = options.optimize ? confine(plan, change, mask) : select(plan, change, mask);
            }
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{}: {}", filter.type->name, error.what()));
        }
    }
    if (options.optimize) drop_unused(plan);
    if (options.optimize && !options.keep_apart) fold_pixel_programs(plan);
    return plan;
}

}  // namespace filterdeck
