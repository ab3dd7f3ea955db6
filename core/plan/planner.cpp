#include "core/plan/planner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/faces/face_areas.hpp"
#include "core/plan/confine.hpp"
#include "core/plan/lowering.hpp"
#include "core/plan/passes.hpp"

namespace filterdeck {
namespace {

/// Without the regions and zones, which lie in the picture that enters the filter.
Filter on_faces_alone(Filter filter) {
    filter.mask.regions.clear();
    filter.mask.clear.clear();
    return filter;
}

}  // namespace

Plan plan_chain(const Frame& frame, const Chain& chain, SideInputs* side_inputs, PlanOptions options) {
    check_length(chain);
    Plan plan;
    plan.steps.reserve(chain.size() + 2);
    Lowering lowering(plan, frame, {side_inputs, frame.time, options.optimize});
    ImageId source = plan.result = lowering.picture();
    if (options.keep_original) plan.original = source;
    const auto pictures = named_pictures(chain);
    const bool names_source = std::count(pictures.begin(), pictures.end(), source_picture) > 0;

    const auto filtered = [&](ImageId picture, const Filter& filter, int index) {
        const auto faces = filter.mask.faces ? face_areas(plan, picture, filter, side_inputs) : std::nullopt;
        for (const Mask& mask : masks_of(filter, plan.images[picture].size, frame, faces)) {
            const std::size_t first_step = plan.steps.size();
            lowering.begin_filter(index, picture, mask.hiding_radius);
            filter.type->lower(filter, lowering);
            const bool kept = picture == plan.original || (names_source && picture == source);
            const Change change{picture, lowering.picture(), first_step, index, !kept};
            picture = options.optimize ? confine(plan, change, mask) : select(plan, change, mask);
        }
        return picture;
    };

    for (int index = 0; index < std::ssize(chain); ++index) {
        const Filter& filter = chain[index];
        if (filter.bypassed) continue;
        try {
            plan.result = filtered(plan.result, filter, index);
            // What a later filter takes from the source must not bring the faces back.
            if (names_source && filter.mask.faces && !filter.mask.invert) {
                lowering.replace_source(source = filtered(source, on_faces_alone(filter), index));
                if (const auto unkeyed = lowering.key_input())
                    lowering.replace_key_input(filtered(*unkeyed, on_faces_alone(filter), index));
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
