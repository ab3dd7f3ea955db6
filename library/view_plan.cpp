#include "library/view_plan.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/filters/color_math.hpp"
#include "core/limits.hpp"
#include "core/plan/passes.hpp"
#include "core/plan/planner.hpp"
#include "library/channel_order.hpp"
#include "library/views.hpp"

namespace filterdeck::library {
namespace {

/// Its stand-in is told from the source's by its duration.
class SecondPicture final : public SideInputs {
public:
    explicit SecondPicture(const View& view) : image_(image_of(view)) {}

    Frame frame_at(const std::string& /*input*/, Time /*time*/) override {
        Frame frame = stand_in_for(image_);
        frame.duration = Time::max();
        return frame;
    }
    static bool made(const Input& input) { return input.frame.duration == Time::max(); }

private:
    ImageView image_;
};

void continue_with(Plan& plan, Op op, Layout layout, std::optional<Operand> second = {}) {
    const Operand source = plan.whole(plan.result);
    plan.result = plan.add_image({source.area.size(), layout});
    plan.steps.push_back({std::move(op), source, plan.whole(plan.result), {}, second, max_chain_length});
}

void lay_over_black(Plan& plan) {
    const Operand black = plan.whole(plan.add_image({plan.images[plan.result].size, Layout::gray}));
    plan.steps.push_back({.op = Fill{}, .target = black, .filter = max_chain_length});
    continue_with(plan, Composite{}, Layout::rgbx, black);
}

}  // namespace

bool Views::alike(const Views& other) const {
    const auto same = [](const View& a, const View& b) {
        return a.width == b.width && a.height == b.height && a.format == b.format;
    };
    return same(source, other.source) && same(second, other.second) && same(target, other.target);
}

Plan plan_filters(const Filters& filters, const View& source, const View& second) {
    const Filters::State& state = filters.state();
    if (const bool given = second.data != nullptr || second.width != 0; given != state.reads_second) {
        throw UsageError(given
                             ? "a second picture was passed, but no filter names it, as in composite:background=second"
                             : "a filter names the second picture, but none was passed");
    }
    Frame frame = stand_in_for(image_of(source));
    frame.time = state.time;
    SecondPicture side_inputs(second);
    return plan_chain(frame, *state.chain, &side_inputs);
}

ViewPlan::ViewPlan(const Filters& filters, const Views& views)
    : plan_(plan_filters(filters, views.source, views.second)) {
    const bool gray = views.source.format == Format::gray && keeps_gray(plan_);
    const bool blue_first = starts_with_blue(views.source.format) && put_blue_first(plan_);
    for (Input& input : plan_.inputs) {
        const Format format = SecondPicture::made(input) ? views.second.format : views.source.format;
        if (format != Format::gray && starts_with_blue(format) != blue_first)
            input.program.steps.insert(input.program.steps.begin(), red_for_blue);
    }
    convert_result(views.target.format, blue_first, gray);
    std::ranges::copy_if(plan_.inputs, std::back_inserter(seconds_), SecondPicture::made);
    std::erase_if(plan_.inputs, SecondPicture::made);
}

void ViewPlan::convert_result(Format format, bool blue_first, bool gray) {
    const bool holds_alpha = format == Format::rgba || format == Format::bgra;
    if (plan_.images[plan_.result].layout == Layout::rgba && !holds_alpha) lay_over_black(plan_);
    if (gray) return;

    PixelProgram program;
    if (starts_with_blue(format) != blue_first) program.steps.emplace_back(red_for_blue);
    if (format == Format::gray) program.steps.emplace_back(Recolor{filters::chroma_matrix(0, 0)});
    if (program.steps.empty()) return;
    continue_with(plan_, std::move(program), plan_.images[plan_.result].layout);
    fold_pixel_programs(plan_);
}

BoundPlan ViewPlan::bind(const Views& views) const {
    BoundPlan bound = bind_plan(plan_, image_of(views.source), image_of(views.target));
    for (const Input& second : seconds_) bind_source(bound, second, image_of(views.second));
    return bound;
}

}  // namespace filterdeck::library
