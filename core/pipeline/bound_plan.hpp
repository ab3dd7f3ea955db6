#pragma once

#include <vector>

#include "core/plan/plan.hpp"

namespace filterdeck {

/// A plan with memory. A PlanRunner supplies the images that are not set, and leaves the result and the original.
struct BoundPlan {
    Plan plan{};
    std::vector<Image> images{};  ///< By ImageId.

    const Image& result() const { return images[plan.result]; }
    Image original() const { return plan.original ? images[*plan.original] : Image{}; }
};

/// A frame without pixels, for which to plan a chain that will read `input`.
Frame stand_in_for(ImageView input);

/// Makes a plan for a stand-in read `input` and write `result`. Both are in device memory and of any layout; a grey
/// result takes the first channel, and one that is left unset comes from the runner. The ops work on the caller's own
/// pixels, in their own layout where they can. `input` is only written if `result` overlaps it, which costs a copy
/// where one op would read what it writes. Throws an Error if `result` does not have the size of the plan's.
BoundPlan bind_plan(Plan plan, ImageView input, ImageView result = {});

/// Makes the steps read the caller's pixels for an input that was taken out of the plan before bind_plan.
void bind_source(BoundPlan& bound, Input input, ImageView pixels);

/// Whether grey pixels give grey ones.
bool keeps_gray(const Plan& plan);

/// Exact for views with one pitch; others count as sharing all from their first byte to their last.
bool share_memory(ImageView a, ImageView b);

}  // namespace filterdeck
