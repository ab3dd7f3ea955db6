#include "core/plan/passes.hpp"

#include <algorithm>

namespace filterdeck {
namespace {

/// How each image is used.
class Uses {
public:
    explicit Uses(Plan& plan) : plan_(&plan), images_(plan.images.size()) {
        for (Input& input : plan.inputs) images_[input.image] = {.count = 1, .input = &input};
        for (Step& step : plan.steps) {
            ++images_[step.target.image].count;
            images_[step.target.image].step = &step;
            if (step.source) ++images_[step.source->image].count;
            if (step.second) ++images_[step.second->image].count;
        }
        ++images_[plan.result].count;
        if (plan.original) ++images_[*plan.original].count;
    }

    /// The program whose results `reader` alone sees, in any orientation; null if there is none.
    PixelProgram* program_before(const Step& reader) const {
        const Use& use = images_[reader.source->image];
        if (use.count != 2 || !plan_->is_whole(*reader.source)) return nullptr;
        if (use.input) return &use.input->program;
        if (std::holds_alternative<Orient>(use.step->op)) return program_before(*use.step);
        return std::get_if<PixelProgram>(&use.step->op);
    }

    /// Makes whatever writes the source of `step` write its target instead.
    void bypass(const Step& step) {
        const Use& from = images_[step.source->image];
        (from.input ? from.input->image : from.step->target.image) = step.target.image;
        images_[step.target.image].input = from.input;
        images_[step.target.image].step = from.step;
    }

private:
    struct Use {
        int count = 0;  ///< Reads and writes.
        Input* input = nullptr;
        Step* step = nullptr;
    };
    Plan* plan_;
    std::vector<Use> images_;
};

bool maps_whole_image(const Plan& plan, const Step& step) {
    const ImageShape from = plan.images[step.source->image];
    const ImageShape to = plan.images[step.target.image];
    return plan.is_whole(step.target) && from.size == to.size && from.layout == to.layout;
}

void erase_steps(Plan& plan, const std::vector<bool>& erased) {
    std::erase_if(plan.steps, [&](const Step& step) { return erased[&step - plan.steps.data()]; });
}

}  // namespace

void drop_unused(Plan& plan) {
    std::vector<bool> needed(plan.images.size());
    needed[plan.result] = true;
    if (plan.original) needed[*plan.original] = true;
    for (auto step = plan.steps.rbegin(); step != plan.steps.rend(); ++step) {
        if (!needed[step->target.image]) continue;
        if (step->source) needed[step->source->image] = true;
        if (step->second) needed[step->second->image] = true;
    }
    std::erase_if(plan.steps, [&](const Step& step) { return !needed[step.target.image]; });
    std::erase_if(plan.inputs, [&](const Input& input) { return !needed[input.image]; });
}

void fold_pixel_programs(Plan& plan) {
    Uses uses(plan);
    std::vector<bool> folded(plan.steps.size());
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        const auto* program = std::get_if<PixelProgram>(&step.op);
        PixelProgram* earlier = program && maps_whole_image(plan, step) ? uses.program_before(step) : nullptr;
        if (!earlier) continue;
        earlier->steps.insert(earlier->steps.end(), program->steps.begin(), program->steps.end());
        uses.bypass(step);
        folded[index] = true;
    }
    erase_steps(plan, folded);
}

}  // namespace filterdeck
