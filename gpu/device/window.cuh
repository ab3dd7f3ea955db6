#pragma once

#include "gpu/device/access.cuh"

// Ops whose neighbourhood is small enough for registers.
namespace filterdeck::gpu {

/// What a thread's quads need: the pixels within `radius` of them.
template <int radius, int rows>
using Window = Pixel[rows + 2 * radius][4 + 2 * radius];

template <Layout layout, int radius, int rows>
__device__ __forceinline__ void load_window(const ImageView& view, Point at, Border border,
                                            Window<radius, rows>& window) {
    const Point corner{at.x - radius, at.y - radius};
    const bool inside =
        (corner.x | corner.y) >= 0 && at.x + 4 + radius <= view.width && at.y + rows + radius <= view.height;
    if (!is_whole_quad<layout>(view, at.x) || (!inside && border != Border::replicate))
        return gather<layout>(view, corner, border, window);

        // The usual border takes the same path as the inside, so that a warp at an edge waits for memory only once.
#pragma unroll
    for (int y = 0; y < rows + 2 * radius; ++y) {
        std::uint8_t* row = view.row(min(max(corner.y + y, 0), view.height - 1));
        const Stored<layout> stored = quad_at<layout>(row, at.x);
        const Quad middle = expand(stored);
#pragma unroll
        for (int x = 0; x < 4 + 2 * radius; ++x) {
            window[y][x] = x < radius       ? load_pixel<layout>(row, max(corner.x + x, 0))
                           : x < radius + 4 ? middle[x - radius]
                                            : load_pixel<layout>(row, min(corner.x + x, view.width - 1));
        }
    }
}

/// `Stencil` has a `radius`, the `rows` that a thread takes, and `quad<layout>(window, row)` for one of them.
template <Layout layout, class Stencil>
__global__ void __launch_bounds__(QuadGrid<1>::threads)
    window_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Stencil stencil, Border border) {
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point at = QuadGrid<Stencil::rows>::position(coverage);
    await_earlier_kernels();
    if (!coverage.reaches(at)) return;

    Window<Stencil::radius, Stencil::rows> window;
    load_window<layout, Stencil::radius, Stencil::rows>(job.source, at, border, window);
    const QuadWriter<layout> writer(job, at.x);
#pragma unroll
    for (int row = 0; row < Stencil::rows; ++row) writer.store(at.y + row, stencil.template quad<layout>(window, row));
}

template <class Stencil>
void run_stencil(Context& context, const Stencil& stencil, Border border, Jobs jobs) {
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &window_kernel<layout.value, Stencil>; });
    context.launch(kernel, QuadGrid<Stencil::rows>::shape(jobs), batch_of(jobs), stencil, border);
}

}  // namespace filterdeck::gpu
