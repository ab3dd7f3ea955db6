#include "core/pipeline/plan_runner.hpp"

#include <algorithm>

#include "core/copy_frame.hpp"

namespace filterdeck {
namespace {

/// For each image, the last step that touches it; past the end for those that the plan hands out.
void find_last_uses(const Plan& plan, std::vector<std::size_t>& last) {
    last.assign(plan.images.size(), 0);
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        last[step.target.image] = index;
        if (step.source) last[step.source->image] = index;
        if (step.second) last[step.second->image] = index;
    }
    last[plan.result] = plan.steps.size();
    if (plan.original) last[*plan.original] = plan.steps.size();
}

bool touches(const Step& step, const Operand& written) {
    const auto overlaps = [&](const Operand& operand) {
        return operand.image == written.image && !intersect(operand.area, written.area).empty();
    };
    if (overlaps(step.target) || (step.source && overlaps(*step.source))) return true;
    if (!step.second) return false;
    // A blend works in place, and reads its second input only where it writes.
    return overlaps(
        {step.second->image, std::holds_alternative<Blend>(step.op) ? step.target.area : step.second->area});
}

/// Each frame's plan has a stencil of its own, even where they cover the same.
bool do_the_same(const Op& a, const Op& b) {
    if (a == b) return true;
    if (!std::holds_alternative<Blend>(a) || !std::holds_alternative<Blend>(b)) return false;
    const auto& [covered, clear, feather] = *std::get<Blend>(a).stencil;
    const Stencil& other = *std::get<Blend>(b).stencil;
    return feather == other.feather && covered == other.covered && clear == other.clear;
}

bool runs_beside(const Step& step, std::span<const Step> others) {
    return std::ranges::none_of(
        others, [&](const Step& other) { return touches(step, other.target) || touches(other, step.target); });
}

}  // namespace

PlanRunner::PlanRunner(Backend& backend)
    : is_gpu_(backend.is_gpu()), images_(backend, Memory::device), planes_(backend, Memory::device) {}

void PlanRunner::run(Queue& queue, std::span<BoundPlan> plans, bool timed) {
    cursors_.resize(plans.size());
    for (std::size_t index = 0; BoundPlan & bound : plans) {
        Cursor& cursor = cursors_[index++];
        cursor.bound = &bound;
        cursor.next = 0;
        find_last_uses(bound.plan, cursor.last_uses);
        bound.images.resize(bound.plan.images.size());
        unpack_inputs(queue, bound);
    }
    if (timed) queue.mark_time();
    while (const Step* model = furthest_behind()) {
        jobs_.clear();
        spent_.clear();
        for (Cursor& cursor : cursors_) take_jobs(cursor, *model);
        queue.run(model->op, jobs_);
        for (Image* image : spent_) *image = {};
        if (timed) {
            timed_filters_.push_back(model->filter);
            queue.mark_time();
        }
    }
}

void PlanRunner::release_inputs() {
    inputs_in_use_.clear();
    timed_filters_.clear();
}

void PlanRunner::unpack_inputs(Queue& queue, BoundPlan& bound) {
    for (const auto& [frame, program, image] : bound.plan.inputs) {
        inputs_in_use_.push_back(frame.owner);
        if (!is_gpu_ || frame.memory == Memory::device) {
            queue.unpack(frame, program, whole(bound, image));
            continue;
        }
        Frame copy = planes_.frame(frame.format, frame.size);
        copy.color = frame.color;
        copy_frame(queue, frame, copy);
        queue.unpack(copy, program, whole(bound, image));
    }
}

/// Plans of one chain differ where a frame needs more steps than another. That one catches up first, so that they
/// meet again.
const Step* PlanRunner::furthest_behind() const {
    std::span<const Step> behind;
    for (const Cursor& cursor : cursors_) {
        const std::span<const Step> rest = cursor.rest();
        if (rest.empty()) continue;
        if (behind.empty() || rest[0].filter < behind[0].filter ||
            (rest[0].filter == behind[0].filter && rest.size() > behind.size())) {
            behind = rest;
        }
    }
    return behind.empty() ? nullptr : behind.data();
}

void PlanRunner::take_jobs(Cursor& cursor, const Step& model) {
    BoundPlan& bound = *cursor.bound;
    const auto view = [&](const std::optional<Operand>& operand) {
        if (!operand) return ImageView{};
        if (cursor.last_uses[operand->image] == cursor.next) spent_.push_back(&bound.images[operand->image]);
        return whole(bound, operand->image).part(operand->area);
    };
    const std::span<const Step> rest = cursor.rest();
    for (std::size_t taken = 0; taken < rest.size(); ++taken, ++cursor.next) {
        const Step& step = rest[taken];
        if (&step != &model && (step.filter != model.filter || !do_the_same(step.op, model.op))) return;
        if (!runs_beside(step, rest.first(taken))) return;
        jobs_.push_back({view(step.source), view(step.target), step.origin, view(step.second)});
    }
}

ImageView PlanRunner::whole(BoundPlan& bound, ImageId image) {
    const ImageShape& shape = bound.plan.images[image];
    if (!bound.images[image]) bound.images[image] = images_.image(shape.size, shape.layout);
    return bound.images[image].view;
}

}  // namespace filterdeck
