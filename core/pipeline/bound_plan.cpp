#include "core/pipeline/bound_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/error.hpp"
#include "core/is_one_of.hpp"
#include "core/overloaded.hpp"

namespace filterdeck {
namespace {

bool is_gray(Rgb color) {
    return color.r == color.g && color.g == color.b;
}

bool step_keeps_gray(const PixelStep& step) {
    if (const auto* recolor = std::get_if<Recolor>(&step))
        return is_gray(recolor->matrix({0, 0, 0})) && is_gray(recolor->matrix({255, 255, 255}));
    return std::holds_alternative<Swizzle>(step) || std::holds_alternative<Threshold>(step);
}

/// Whether grey pixels give grey ones.
bool op_keeps_gray(const Op& op) {
    return std::visit(
        Overloaded{[](const PixelProgram& program) { return std::ranges::all_of(program.steps, step_keeps_gray); },
                   [](const Fill& fill) { return is_gray(fill.color.color); },
                   []<class Other>(const Other&) {
                       return is_one_of<Other, Ramp, Blend, WindowMean, Convolve, Separable, Gradient, Median, Extreme,
                                        Bilateral, Pixelate, VariableBlur, Resize, Warp, Orient>;
                   }},
        op);
}

/// Keeps the opaque images in the input's narrower layout, if that loses nothing. Other inputs unpack to four bytes.
void narrow(Plan& plan, Layout layout) {
    if (bytes_per_pixel(layout) == 4 || plan.inputs.size() > 1) return;
    if (layout == Layout::gray && !keeps_gray(plan)) return;
    for (ImageShape& image : plan.images) {
        if (image.layout == Layout::rgbx) image.layout = layout;
    }
}

bool is_written(const Plan& plan, ImageId image) {
    return std::ranges::any_of(plan.steps, [image](const Step& step) { return step.target.image == image; });
}

/// Whether the result only takes the pixels of one op, and that op converts as it stores.
bool may_have_any_layout(const Plan& plan) {
    const auto writes_it = [&](const Step& step) { return step.target.image == plan.result; };
    if (std::ranges::count_if(plan.steps, writes_it) != 1 || plan.original == plan.result) return false;
    const Step& last = plan.steps.back();
    const bool converts =
        std::visit([]<class Kind>(const Kind&) { return is_one_of<Kind, PixelProgram, Fill, Composite>; }, last.op);
    return converts && writes_it(last) && plan.is_whole(last.target);
}

/// Whether every op that reads the image takes any layout there.
bool read_in_any_layout(const Plan& plan, ImageId image) {
    return std::ranges::all_of(plan.steps, [image](const Step& step) {
        const auto is_it = [image](const std::optional<Operand>& operand) {
            return operand && operand->image == image;
        };
        if (std::holds_alternative<Composite>(step.op)) return true;
        return !is_it(step.source) && (!is_it(step.second) || std::holds_alternative<VariableBlur>(step.op));
    });
}

bool same_pixels(ImageView a, ImageView b) {
    return a.data == b.data && a.pitch == b.pitch && a.size() == b.size() && a.layout == b.layout;
}

void bind(BoundPlan& bound, ImageId image, ImageView view) {
    bound.plan.images[image].layout = view.layout;
    bound.images.resize(bound.plan.images.size());
    bound.images[image].view = view;
}

ImageId add_bound(BoundPlan& bound, ImageView view) {
    const ImageId image = bound.plan.add_image({view.size()});
    bind(bound, image, view);
    return image;
}

/// Gives true if the plan now patches the caller's input in place, which makes that the result too.
bool bind_input(BoundPlan& bound, ImageView pixels, ImageView result) {
    Plan& plan = bound.plan;
    const auto stand_in = std::ranges::find_if(plan.inputs, [](const Input& each) { return !each.frame; });
    if (stand_in == plan.inputs.end()) return false;
    narrow(plan, pixels.layout);
    Input input = std::move(*stand_in);
    plan.inputs.erase(stand_in);

    const bool in_place = input.image == plan.result && same_pixels(pixels, result) && input.program.steps.empty() &&
                          plan.images[input.image].layout == pixels.layout;
    in_place ? bind(bound, input.image, pixels) : bind_source(bound, std::move(input), pixels);
    return in_place;
}

/// Whether writing the plan's result straight to `result` spoils no pixel that is yet to be read.
bool spoils_nothing(const BoundPlan& bound, ImageView result) {
    const std::vector<Step>& steps = bound.plan.steps;
    const auto view = [&](const std::optional<Operand>& operand) {
        return operand && operand->image < std::ssize(bound.images) ? bound.images[operand->image].view : ImageView{};
    };
    if (steps.size() == 1 && std::holds_alternative<PixelProgram>(steps[0].op) &&
        bound.plan.is_whole(steps[0].target) && same_pixels(view(steps[0].source), result)) {
        return true;
    }
    // Steps of one filter may share a launch, so the reads must be over before the filter that first writes.
    const auto first = std::ranges::find(steps, bound.plan.result, [](const Step& step) { return step.target.image; });
    return first == steps.end() || std::ranges::none_of(steps, [&](const Step& step) {
               return (&step >= &*first || step.filter == first->filter) &&
                      (share_memory(view(step.source), result) || share_memory(view(step.second), result));
           });
}

void bind_result(BoundPlan& bound, ImageView result) {
    Plan& plan = bound.plan;
    const Layout planned = plan.images[plan.result].layout;
    if (planned == Layout::rgbx && result.layout == Layout::rgba) result.layout = planned;  // The bytes are the same.
    const bool unpacked = std::ranges::count(plan.inputs, plan.result, &Input::image) > 0;
    if (spoils_nothing(bound, result) && (result.layout == planned || (!unpacked && may_have_any_layout(plan)))) {
        bind(bound, plan.result, result);
        return;
    }
    const Operand source = plan.whole(plan.result);
    const int filter = plan.steps.empty() ? -1 : plan.steps.back().filter;
    plan.result = add_bound(bound, result);
    plan.steps.push_back({.op = PixelProgram{}, .source = source, .target = plan.whole(plan.result), .filter = filter});
}

}  // namespace

bool keeps_gray(const Plan& plan) {
    return std::ranges::all_of(plan.inputs, op_keeps_gray, &Input::program) &&
           std::ranges::all_of(plan.steps, op_keeps_gray, &Step::op);
}

bool share_memory(ImageView a, ImageView b) {
    if (a.data == nullptr || b.data == nullptr) return false;
    if (std::less<>{}(b.data, a.data)) std::swap(a, b);
    if (!std::less<>{}(b.data, a.row(a.height - 1) + a.row_bytes())) return false;
    if (a.pitch != b.pitch) return true;
    // Parts of one larger image may lie side by side.
    const std::ptrdiff_t column = (b.data - a.data) % a.pitch;
    return column < a.row_bytes() || column + b.row_bytes() > a.pitch;
}

void bind_source(BoundPlan& bound, Input input, ImageView pixels) {
    Plan& plan = bound.plan;
    const bool only_read = input.image != plan.result && !is_written(plan, input.image);
    if (only_read && input.program.steps.empty() &&
        (plan.images[input.image].layout == pixels.layout || read_in_any_layout(plan, input.image))) {
        bind(bound, input.image, pixels);
        return;
    }
    const Operand source = plan.whole(add_bound(bound, pixels));
    plan.steps.insert(plan.steps.begin(),
                      {.op = std::move(input.program), .source = source, .target = plan.whole(input.image)});
}

Frame stand_in_for(ImageView input) {
    return {.format = input.layout == Layout::rgba ? PixelFormat::rgba : PixelFormat::rgbx,
            .size = input.size(),
            .memory = Memory::device};
}

BoundPlan bind_plan(Plan plan, ImageView input, ImageView result) {
    const Size size = plan.images[plan.result].size;
    if (result.data != nullptr && result.size() != size) {
        throw Error(fmt::format("the result is {}x{}, but the image for it is {}x{}", size.width, size.height,
                                result.width, result.height));
    }
    BoundPlan bound{std::move(plan)};
    if (!bind_input(bound, input, result) && result.data != nullptr) bind_result(bound, result);
    return bound;
}

}  // namespace filterdeck
