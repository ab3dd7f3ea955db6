#include "core/plan/confine.hpp"

#include <span>
#include <utility>

#include "core/plan/areas.hpp"

namespace filterdeck {
namespace {

/// Adds steps that write only `areas` of what `whole` writes.
void add_parts(Plan& plan, const Step& whole, std::span<const Rect> areas) {
    for (Rect area : areas) {
        Step& step = plan.steps.emplace_back(whole);
        step.target.area = area;
        const auto* orient = std::get_if<Orient>(&step.op);
        if (orient && step.source) {
            if (orient->flip_x) area.x = whole.target.area.width - area.x - area.width;
            if (orient->flip_y) area.y = whole.target.area.height - area.y - area.height;
            step.source->area = orient->transpose ? Rect{area.y, area.x, area.height, area.width} : area;
        } else {
            step.origin = area.origin();
        }
    }
}

/// Takes the filter's last step out of the plan, if that makes all of `image` and can make a part of it.
std::optional<Step> take_maker(Plan& plan, const Change& change, ImageId image) {
    if (plan.steps.size() == change.first_step) return std::nullopt;
    Step& last = plan.steps.back();
    if (last.target.image != image || !plan.is_whole(last.target) || std::holds_alternative<Resize>(last.op))
        return std::nullopt;
    std::optional<Step> taken = std::move(last);
    plan.steps.pop_back();
    return taken;
}

/// One that holds the pictures before and after.
ImageShape common_shape(const Plan& plan, const Change& change) {
    const ImageShape before = plan.images[change.before];
    return {before.size, std::max(before.layout, plan.images[change.after].layout)};
}

Step blend_step(const Plan& plan, const Change& change, const Mask& mask, ImageId target) {
    return {Blend{mask.stencil}, plan.whole(change.after), plan.whole(target), {}, plan.whole(change.before),
            change.filter};
}

}  // namespace

ImageId select(Plan& plan, const Change& change, const Mask& mask) {
    if (!mask.stencil || change.before == change.after) return change.after;
    const ImageId result = plan.add_image(common_shape(plan, change));
    plan.steps.push_back(blend_step(plan, change, mask, result));
    return result;
}

ImageId confine(Plan& plan, const Change& change, const Mask& mask) {
    if (!mask.stencil || change.before == change.after) return change.after;
    const ImageShape shape = common_shape(plan, change);
    const std::vector<Rect> areas = areas_of(*mask.stencil, shape.size);
    if (const std::optional<Step> last = take_maker(plan, change, change.after)) {
        // An op reads a second input of the picture's size only where it writes.
        const ImageId second = last->second ? last->second->image : change.before;
        if (plan.images[second].size == shape.size && (!last->source || last->source->image != second)) {
            if (const std::optional<Step> maker = take_maker(plan, change, second)) add_parts(plan, *maker, areas);
        }
        add_parts(plan, *last, areas);
    }

    ImageId result = change.before;
    if (shape.layout != plan.images[result].layout || (!change.may_overwrite && !areas.empty())) {
        result = plan.add_image(shape);
        plan.steps.push_back({PixelProgram{}, plan.whole(change.before), plan.whole(result), {}, {}, change.filter});
    }
    add_parts(plan, blend_step(plan, change, mask, result), areas);
    return result;
}

}  // namespace filterdeck
