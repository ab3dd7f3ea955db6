#include "tests/bench/op_bench.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "tests/bench/check_result.hpp"

namespace filterdeck::bench {
namespace {

using Role = Rig::Role;

Op fitted_to(Op op, Size size) {
    if (auto* warp = std::get_if<Warp>(&op)) {
        auto& m = warp->to_source;
        const double x = (size.width - 1) / 2.0;
        const double y = (size.height - 1) / 2.0;
        m[2] = x - m[0] * x - m[1] * y;
        m[5] = y - m[3] * x - m[4] * y;
    }
    return op;
}

Rect target_area(const Case& chosen, Size size, bool region) {
    if (region) return {size.width / 3 + 1, size.height / 5, 250, 250};
    if (const auto* orient = std::get_if<Orient>(&chosen.op)) return Rect::of((*orient)(size));
    return Rect::of({static_cast<int>(size.width * chosen.scale), static_cast<int>(size.height * chosen.scale)});
}

Goal goal_for(Rig& rig, const Case& chosen, Size size, const Variant& variant) {
    const bool launch_bound = variant.region || size.width * size.height < 1900 * 1070;
    if (!rig.backend().is_gpu() || launch_bound || chosen.imitated) return {1, 0};
    return size == Size{3840, 2160} && variant.layout == Layout::rgbx ? chosen.goal_at_4k : Goal{};
}

}  // namespace

double time_peer(Rig& rig, Peer* peer, const Op& op, Layout layout,
                 const std::function<Job(Layout, std::size_t)>& make_job) {
    double best = 0;
    for (const Form& form : peer ? peer->forms(op, layout) : std::vector<Form>{}) {
        try {
            const double time = rig.time([&](std::size_t turn) { form.run(make_job(form.layout, turn)); });
            best = best > 0 ? std::min(best, time) : time;
        } catch (const Error& error) {
            fmt::print(stderr, "{} refuses one form: {}\n", peer->name(), error.what());
            rig.queue().finish();
        }
    }
    return best;
}

Row measure_op(Rig& rig, Peer* peer, const Case& chosen, Size size, const Variant& variant) {
    const Op op = fitted_to(chosen.op, size);
    const Rect area = target_area(chosen, size, variant.region);
    const bool has_background = std::holds_alternative<Composite>(op) || std::holds_alternative<Difference>(op) ||
                                std::holds_alternative<Cut>(op);
    const bool has_screen = std::holds_alternative<ChromaKey>(op);
    const bool has_map = std::holds_alternative<VariableBlur>(op);
    const auto make_job = [&](Layout layout, std::size_t turn) {
        Job job{at_turn(rig.ring(Role::source, size, layout), turn).view,
                at_turn(rig.ring(Role::target, area.size(), layout), turn).view, area.origin()};
        if (has_background || has_map)
            job.second = at_turn(rig.ring(Role::second, size, has_map ? Layout::gray : layout), turn).view;
        if (has_screen) job.second = at_turn(rig.ring(Role::second, size, Layout::rgba), turn).view.part({0, 0, 1, 1});
        return job;
    };
    // The map of a tilt-shift is drawn for each frame, and a screen's colour is found for each, so they count.
    const Ramp ramp{.center_y = size.height / 2.0F, .inner = size.height / 10.0F, .outer = size.height / 3.0F};
    const Op makes_second = has_screen ? Op(FindScreen{}) : Op(ramp);

    Row row{chosen.filter, chosen.parameter, size};
    if (variant.layout != Layout::rgbx || variant.region) row.parameter += fmt::format("-{}", variant.name);
    check_result(rig.queue(), op, make_job(variant.layout, 0), chosen.imitated);
    row.ours = rig.time([&](std::size_t turn) {
        const Job job = make_job(variant.layout, turn);
        const Job second{job.source, job.second};
        if (has_map || has_screen) rig.queue().run(makes_second, {&second, 1});
        rig.queue().run(op, {&job, 1});
    });
    row.peer = time_peer(rig, peer, chosen.imitated.value_or(op), variant.layout, make_job);
    const double written = 1.0 * area.width * area.height;
    const double read = (has_background ? 2 : chosen.share_read) * size.width * size.height;
    if (!variant.region) row.floor = rig.floor(size, (read + written) * bytes_per_pixel(variant.layout));
    row.goal = goal_for(rig, chosen, size, variant);
    return row;
}

}  // namespace filterdeck::bench
