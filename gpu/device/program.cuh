#pragma once

#include <span>

#include "core/overloaded.hpp"
#include "gpu/device/launch.cuh"
#include "gpu/device/pixel.cuh"

namespace filterdeck::gpu {

using Steps = std::span<const PixelStep>;

/// Replaces the colour of each pixel by `change` of it.
template <int rows, class Change>
__device__ __forceinline__ void recolor(Quad (&quads)[rows], const Change& change) {
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        Pixel& pixel = quads[index / 4][index % 4];
        pixel = with_alpha_of(to_pixel(change(to_rgba(pixel).color)), pixel);
    }
}

/// Steps of a PixelProgram as a kernel argument. Look-up tables need a kernel of their own.
class Program {
public:
    /// Takes as many steps as it can from the front of `steps`.
    explicit Program(Steps& steps) {
        for (; count_ < max_steps && !steps.empty() && !std::holds_alternative<LookUp>(steps.front());
             steps = steps.subspan(1)) {
            Step& step = steps_[count_++];
            std::visit(
                Overloaded{[&](const Swizzle& swizzle) {
                               step.selector = swizzle.from[0] | swizzle.from[1] << 4 | swizzle.from[2] << 8 | 3 << 12;
                           },
                           [&](const Recolor& chosen) { step.kind = Kind::recolor, step.recolor = chosen; },
                           [&](const Threshold& chosen) { step.kind = Kind::threshold, step.threshold = chosen; },
                           [](const LookUp&) {}},
                steps.front());
        }
    }

    template <int rows>
    __device__ __forceinline__ void operator()(Quad (&quads)[rows]) const {
#pragma unroll 1
        for (int index = 0; index < count_; ++index) {
            const Step step = steps_[index];
            if (step.kind == Kind::swizzle) {
#pragma unroll
                for (int at = 0; at < 4 * rows; ++at)
                    quads[at / 4][at % 4] = __byte_perm(quads[at / 4][at % 4], 0, step.selector);
            } else if (step.kind == Kind::threshold) {
                recolor(quads, step.threshold);
            } else if (step.recolor.exponent == 1) {
                recolor(quads, step.recolor.matrix);
            } else {
                recolor(quads, step.recolor);
            }
        }
    }

private:
    static constexpr int max_steps = 8;
    enum class Kind { swizzle, recolor, threshold };

    struct Step {
        Kind kind = Kind::swizzle;
        unsigned selector = 0;
        Threshold threshold;
        Recolor recolor;
    };

    Step steps_[max_steps];
    int count_ = 0;
};

/// One pass over the jobs for a table and the steps on either side of it.
void look_up(Context& context, const Program& before, const LookUp& step, const Program& after, Jobs jobs);

}  // namespace filterdeck::gpu
