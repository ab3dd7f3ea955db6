// The commonest resize. Every result has the same few weights, so a thread turns 4 x 4 pixels into 2 x 2 in registers.
#include "gpu/device/sampler.cuh"
#include "gpu/device/window.cuh"
#include "gpu/weights/resample_taps.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int rows = 4;
using Grid = QuadGrid<rows>;

template <Layout layout, int taps>
__global__ void __launch_bounds__(Grid::threads) halve_kernel(const __grid_constant__ Batch<> batch) {
    constexpr int radius = taps / 2 - 1;
    const Job& job = batch.mine();
    const Point at = Grid::position();
    await_earlier_kernels();
    if (at.y >= job.source.height) return;

    Window<radius, rows> window = {};
    if (at.x < job.source.width) load_window<layout, radius, rows>(job.source, at, Border::replicate, window);
    float weights[taps];
#pragma unroll
    for (int tap = 0; tap < taps; ++tap) weights[tap] = taps == 2 ? 0.5F : cubic_weight(fabsf(tap - 1.5F));
    Pixel results[2][2];
#pragma unroll
    for (int result = 0; result < 4; ++result) {
        Pixel pixels[taps][taps];
#pragma unroll
        for (int tap = 0; tap < taps * taps; ++tap) {
            pixels[tap / taps][tap % taps] = window[result / 2 * 2 + tap / taps][result % 2 * 2 + tap % taps];
        }
        results[result / 2][result % 2] = interpolate<layout>(pixels, weights, weights);
    }
    // Even lanes collect a quad of the upper row, and odd ones of the lower.
    trade_with_neighbor(results[0], results[1]);
    QuadWriter<layout>(job, at.x / 8 * 4)
        .store(at.y / 2 + threadIdx.x % 2, {results[0][0], results[0][1], results[1][0], results[1][1]});
}

}  // namespace

void halve(Context& context, const Resize& op, Jobs jobs) {
    const auto kernel = with_layout(layout_of(jobs), [&](auto layout) {
        return op.method == Interpolation::cubic ? &halve_kernel<layout.value, 4> : &halve_kernel<layout.value, 2>;
    });
    const Size size = widest_coverage(jobs);
    context.launch(
        kernel, {grid_over({2 * size.width, 2 * size.height}, Grid::tile(), jobs.size()), dim3(warp_size, Grid::warps)},
        batch_of(jobs));
}

}  // namespace filterdeck::gpu
