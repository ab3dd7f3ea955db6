#include "core/pipeline/bound_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/error.hpp"
#include "core/overloaded.hpp"

namespace filterdeck {
namespace {

template <class Kind, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Kind, Kinds> || ...);

bool is_gray(Rgb color) {
    return color.r == color.g && color.g == color.b;
}

bool step_keeps_gray(const PixelStep& step) {
    if (const auto* recolor = std::get_if<Recolor>(&step))
        return is_gray(recolor->matrix({0, 0, 0})) && is_gray(recolor->matrix({255, 255, 255}));
    return std::holds_alternative<Swizzle>(step) || std::holds_alternative<Threshold>(step);
}

/// Whether grey pixels give grey ones.
bool keeps_gray(const Op& op) {
    return std::visit(
        Overloaded{[](const PixelProgram& program) { return std::ranges::all_of(program.steps, step_keeps_gray); },
                   [](const Fill& fill) { return is_gray(fill.color.color); },
                   []<class Other>(const Other&) {
                       return is_one_of<Other, Ramp, WindowMean, Convolve, Separable, Gradient, Median, Extreme,
                                        Bilateral, Pixelate, VariableBlur, Resize, Warp, Orient>;
                   }},
        op);
}

/// Keeps the opaque images in the input's narrower layout, if that loses nothing. Other inputs unpack to four bytes.
void narrow(Plan& plan, const PixelProgram& first, Layout layout) {
    if (bytes_per_pixel(layout) == 4 || !plan.inputs.empty()) return;
    if (layout == Layout::gray && !(keeps_gray(first) && std::ranges::all_of(plan.steps, keeps_gray, &Step::op)))
        return;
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
    const bool converts = std::holds_alternative<PixelProgram>(last.op) || std::holds_alternative<Composite>(last.op);
    return converts && writes_it(last) && plan.is_whole(last.target);
}

bool share_memory(ImageView a, ImageView b) {
    const auto end = [](ImageView view) { return view.row(view.height - 1) + view.row_bytes(); };
    return std::less<>{}(a.data, end(b)) && std::less<>{}(b.data, end(a));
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

/// Gives true if the plan now patches `input` in place, which makes that the result too.
bool bind_input(BoundPlan& bound, ImageView input, ImageView result) {
    Plan& plan = bound.plan;
    const auto stand_in = std::ranges::find_if(plan.inputs, [](const Input& each) { return !each.frame; });
    if (stand_in == plan.inputs.end()) return false;
    const ImageId image = stand_in->image;
    PixelProgram program = std::move(stand_in->program);
    plan.inputs.erase(stand_in);
    narrow(plan, program, input.layout);

    const bool in_place = image == plan.result && same_pixels(input, result);
    const bool only_read = image != plan.result && !is_written(plan, image);
    if (program.steps.empty() && plan.images[image].layout == input.layout && (in_place || only_read)) {
        bind(bound, image, input);
        return in_place;
    }
    const Operand source = plan.whole(add_bound(bound, input));
    plan.steps.insert(plan.steps.begin(), {.op = std::move(program), .source = source, .target = plan.whole(image)});
    return false;
}

void bind_result(BoundPlan& bound, ImageView input, ImageView result) {
    Plan& plan = bound.plan;
    const Layout planned = plan.images[plan.result].layout;
    if (planned == Layout::rgbx && result.layout == Layout::rgba) result.layout = planned;  // The bytes are the same.
    const bool unpacked = std::ranges::count(plan.inputs, plan.result, &Input::image) > 0;
    if (!share_memory(input, result) && (result.layout == planned || (!unpacked && may_have_any_layout(plan)))) {
        bind(bound, plan.result, result);
        return;
    }
    const Operand source = plan.whole(plan.result);
    const int filter = plan.steps.empty() ? -1 : plan.steps.back().filter;
    plan.result = add_bound(bound, result);
    plan.steps.push_back({.op = PixelProgram{}, .source = source, .target = plan.whole(plan.result), .filter = filter});
}

}  // namespace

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
    if (!bind_input(bound, input, result) && result.data != nullptr) bind_result(bound, input, result);
    return bound;
}

}  // namespace filterdeck
