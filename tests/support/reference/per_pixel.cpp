#include <algorithm>
#include <cmath>

#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

// Each step takes an error to add where single precision may have one that a later curve or rounding magnifies.

Pixel apply(const Swizzle& step, Pixel in, double /*error*/) {
    return {in.at(step.from[0]), in.at(step.from[1]), in.at(step.from[2]), in[3]};
}

Pixel apply(const Recolor& step, Pixel in, double error) {
    Pixel out = in;
    for (int channel = 0; channel < 3; ++channel) {
        const auto& row = step.matrix.rows[channel];
        out[channel] = row[0] * in[0] + row[1] * in[1] + row[2] * in[2] + row[3] + error;
        if (step.exponent != 1) out[channel] = 255 * std::pow(std::clamp(out[channel] / 255, 0.0, 1.0), step.exponent);
    }
    return out;
}

Pixel apply(const Threshold& step, Pixel in, double /*error*/) {
    const double out = 0.2126 * in[0] + 0.7152 * in[1] + 0.0722 * in[2] > step.level + 1e-9 ? 255 : 0;
    return {out, out, out, in[3]};
}

Pixel apply(const LookUp& step, Pixel in, double /*error*/) {
    const LutShape& shape = step.table->shape;
    const Pixel position = {in[0] * shape.scale.r + shape.offset.r, in[1] * shape.scale.g + shape.offset.g,
                            in[2] * shape.scale.b + shape.offset.b};
    Pixel out = {0, 0, 0, in[3]};
    for (int corner = 0; corner < 8; ++corner) {
        int index[3];
        double weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double along = std::clamp(position[axis], 0.0, shape.side - 1.0);
            index[axis] = std::min(static_cast<int>(along), shape.side - 2) + (corner >> axis & 1);
            weight *= 1 - std::abs(along - index[axis]);
        }
        const auto entry = [&](int axis) {
            return step.table
                ->entries[shape.cube ? (index[2] * shape.side + index[1]) * shape.side + index[0] : index[axis]]
                .color;
        };
        add(out, weight, {entry(0).r, entry(1).g, entry(2).b, 0});
    }
    return out;
}

Pixel run_steps(const PixelProgram& program, Pixel pixel, double error) {
    for (const PixelStep& step : program.steps) {
        for (double& value : pixel) value = std::rint(std::clamp(value + error, 0.0, 255.0));
        pixel = std::visit([&](const auto& chosen) { return apply(chosen, pixel, error); }, step);
    }
    return pixel;
}

}  // namespace

Reference expect(const PixelProgram& op, const Job& job, Rect /*area*/) {
    const bool exact = std::all_of(op.steps.begin(), op.steps.end(), [](const PixelStep& step) {
        return std::holds_alternative<Swizzle>(step) || std::holds_alternative<Threshold>(step);
    });
    return [=](int x, int y) {
        const Pixel pixel = read(job.source, x, y);
        Expected expected{.exact = run_steps(op, pixel, 0), .tolerance = exact ? 0 : 1, .exact_alpha = true};
        if (exact) return expected;
        for (const double error : {-1e-3, 1e-3}) expected.allow({run_steps(op, pixel, error)});
        return expected;
    };
}

Reference expect(const Fill& op, const Job& /*job*/, Rect /*area*/) {
    const auto [color, alpha] = op.color;
    return [pixel = Pixel{color.r, color.g, color.b, alpha}](int, int) {
        return Expected{.exact = pixel, .tolerance = 0};
    };
}

Reference expect(const Ramp& op, const Job& /*job*/, Rect /*area*/) {
    return [=](int x, int y) {
        const double dx = x - double{op.center_x};
        const double dy = y - double{op.center_y};
        const double distance =
            op.circle ? std::sqrt(dx * dx + dy * dy) : std::abs(dx * op.normal_x + dy * op.normal_y);
        const double gray = 255 * (distance - op.inner) / (op.outer - op.inner);
        return Expected{.exact = {gray, gray, gray, 255}, .exact_alpha = true};
    };
}

Reference expect(const Composite& op, const Job& job, Rect /*area*/) {
    return [=](int x, int y) {
        const Pixel over = read(job.source, x, y);
        const Pixel under = read(job.second, x, y);
        const double cover = over[3] / 255 * op.opacity;
        Pixel sum = {};
        add(sum, op.opacity, times_alpha(over));
        add(sum, 1 - cover, times_alpha(under));
        const Expected blend = weighted_mean(sum, 1);
        Pixel pixel = blend.exact;
        for (int channel = 0; channel < 3; ++channel) {
            if (!op.channels[channel]) pixel[channel] = under[channel];
        }
        return Expected{.exact = pixel, .any_color = blend.any_color};
    };
}

}  // namespace filterdeck::test
