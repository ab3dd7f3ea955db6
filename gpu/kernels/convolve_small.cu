// Kernels of up to 3 x 3, which are too little work to be worth a tile in shared memory.
#include <bit>
#include <cmath>

#include "gpu/device/finisher.cuh"
#include "gpu/device/window.cuh"
#include "gpu/weights/fragments.hpp"

namespace filterdeck::gpu {
namespace {

template <Finisher::Extent extent>
struct SmallKernel {
    static constexpr int radius = 1;
    static constexpr int rows = 4;
    float weights[3][3];
    Finisher finisher;

    template <Layout layout>
    __device__ __forceinline__ Quad quad(const WindowRow<radius>* window) const {
        constexpr int planes = planes_of(layout);
        Quad result;
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            float sums[planes] = {};
#pragma unroll
            for (int tap = 0; tap < 9; ++tap) {
#pragma unroll
                for (int plane = 0; plane < planes; ++plane) {
                    const Pixel pixel = window[tap / 3][x + tap % 3];
                    const float level =
                        planes == 1 ? __uint_as_float(pixel) : denormal_plane<planes>(pixel, plane, finisher.weighted);
                    sums[plane] += weights[tap / 3][tap % 3] * level;
                }
            }
            result[x] = finisher.pixel<extent>(sums, window[1][x + 1]);
        }
        return result;
    }
};

}  // namespace

void convolve_small(Context& context, const Convolve& op, Jobs jobs) {
    const Kernel& kernel = op.kernel;
    // Weights near the top of a float's range lift denormal pixels into the normal one.
    const double scale = std::ldexp(half_scale(kernel.weights), 110);
    SmallKernel<Finisher::plain> stencil{.finisher = {denormal_units * scale,
                                                      layout_of(jobs) == Layout::rgba && weights_by_alpha(op),
                                                      sum_of(kernel.weights), op.finish}};
    for (int y = 0; y < kernel.height; ++y) {
        for (int x = 0; x < kernel.width; ++x) {
            stencil.weights[y + 1 - kernel.height / 2][x + 1 - kernel.width / 2] = kernel.at(x, y) * scale;
        }
    }
    if (op.finish.absolute)
        return run_stencil(context, std::bit_cast<SmallKernel<Finisher::with_absolute>>(stencil), op.border, jobs);
    run_stencil(context, stencil, op.border, jobs);
}

}  // namespace filterdeck::gpu
