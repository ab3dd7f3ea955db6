#include "core/plan/mask.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <utility>

#include "core/error.hpp"
#include "core/text/filter_text.hpp"

namespace filterdeck {
namespace {

constexpr int least_hiding_radius = 16;

/// The first pixel and the count of pixels that a span touches.
std::pair<int, int> touched(Length start, Length length, int side) {
    const auto pixels = [side](Length value) { return value.percent ? value.amount * side / 100 : value.amount; };
    constexpr double rounding = 1e-6;
    const int first = static_cast<int>(std::floor(pixels(start) + rounding));
    const int end = static_cast<int>(std::ceil(pixels(start) + pixels(length) - rounding));
    return {first, std::max(end - first, 1)};
}

/// A window over half as wide as a face, or as tall as a line of text.
int radius_to_hide(Rect bounds) {
    const auto [shorter, longer] = std::minmax(bounds.width, bounds.height);
    return std::max(least_hiding_radius, std::min(shorter / 2, longer / 4));
}

std::int64_t pixel_count(Size size) {
    return std::int64_t{size.width} * size.height;
}

/// The step that writes only `area` of the result of `step`, to `target`.
Step restricted(Step step, Rect area, Operand target) {
    if (const auto* orient = std::get_if<Orient>(&step.op)) {
        if (orient->flip_x) area.x = step.target.area.width - area.x - area.width;
        if (orient->flip_y) area.y = step.target.area.height - area.y - area.height;
        step.source->area = orient->transpose ? Rect{area.y, area.x, area.height, area.width} : area;
    } else {
        step.origin = area.origin();
    }
    step.target = target;
    return step;
}

Step copy_step(Operand from, Operand to, int filter) {
    return {.op = PixelProgram{}, .source = from, .target = to, .filter = filter};
}

Step take_last_step(Plan& plan) {
    Step step = std::move(plan.steps.back());
    plan.steps.pop_back();
    return step;
}

/// A layout that holds the pictures before and after.
Layout common_layout(const Plan& plan, const Mask::Change& change) {
    return std::max(plan.images[change.before].layout, plan.images[change.after].layout);
}

ImageId copy_of_before(Plan& plan, const Mask::Change& change, int filter) {
    const ImageId copy = plan.add_image({plan.images[change.before].size, common_layout(plan, change)});
    plan.steps.push_back(copy_step(plan.whole(change.before), plan.whole(copy), filter));
    return copy;
}

}  // namespace

Rect region_bounds(const Region& region, Size size) {
    const auto [x, width] = touched(region.x, region.width, size.width);
    const auto [y, height] = touched(region.y, region.height, size.height);
    return {x, y, width, height};
}

Mask::Mask(const Filter& filter, Size size) {
    for (const Region& region : filter.regions) {
        const Rect bounds = region_bounds(region, size);
        if (areas_.emplace_back(intersect(bounds, Rect::of(size))).empty()) {
            throw UsageError(fmt::format("region {} lies outside the picture, which is {}x{} here",
                                         format_region(region), size.width, size.height));
        }
        hiding_radius_ = std::max(hiding_radius_.value_or(0), radius_to_hide(bounds));
    }
    if (std::find(areas_.begin(), areas_.end(), Rect::of(size)) != areas_.end()) areas_.clear();
}

ImageId Mask::select(Plan& plan, const Change& change) const {
    if (leaves_alone(change)) return change.after;
    const int filter = plan.steps.back().filter;
    const ImageId result = copy_of_before(plan, change, filter);
    for (const Rect area : areas_) plan.steps.push_back(copy_step({change.after, area}, {result, area}, filter));
    return result;
}

ImageId Mask::confine(Plan& plan, const Change& change) const {
    if (leaves_alone(change)) return change.after;
    const Step last = take_last_step(plan);

    // An op reads its second input only where it writes.
    if (last.second && plan.steps.size() > change.first_step) {
        const Step& maker = plan.steps.back();
        if (maker.target.image == last.second->image && plan.is_whole(maker.target) &&
            !std::holds_alternative<Resize>(maker.op)) {
            write_areas(plan, take_last_step(plan), last.second->image);
        }
    }

    std::int64_t masked_pixels = 0;
    for (const Rect area : areas_) masked_pixels += pixel_count(area.size());
    const ImageShape before = plan.images[change.before];
    if (change.may_overwrite && before.layout == common_layout(plan, change) &&
        masked_pixels < pixel_count(before.size)) {
        patch_in_place(plan, last, change.before);
        return change.before;
    }
    const ImageId result = copy_of_before(plan, change, last.filter);
    write_areas(plan, last, result);
    return result;
}

void Mask::write_areas(Plan& plan, const Step& step, ImageId target) const {
    for (const Rect area : areas_) plan.steps.push_back(restricted(step, area, {target, area}));
}

void Mask::patch_in_place(Plan& plan, const Step& step, ImageId picture) const {
    // Every patch is made before any is put back, since one may read pixels that another covers.
    const auto first_patch = static_cast<ImageId>(plan.images.size());
    for (const Rect area : areas_) {
        const ImageId patch = plan.add_image({area.size(), plan.images[picture].layout});
        plan.steps.push_back(restricted(step, area, plan.whole(patch)));
    }
    ImageId patch = first_patch;
    for (const Rect area : areas_) plan.steps.push_back(copy_step(plan.whole(patch++), {picture, area}, step.filter));
}

}  // namespace filterdeck
