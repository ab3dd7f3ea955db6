// The commonest resize: each result is the mean of four pixels, by area and by linear interpolation alike.
#include "gpu/device/column_sums.cuh"

namespace filterdeck::gpu {
namespace {

using Grid = QuadGrid<1>;

template <Layout layout>
__global__ void __launch_bounds__(Grid::threads) halve_kernel(const __grid_constant__ Batch<> batch) {
    constexpr int planes = planes_of(layout);
    const Job& job = batch.mine();
    const Point at = Grid::position();
    await_earlier_kernels();
    if (!Coverage(job).reaches(at)) return;

    Stored<layout> quads[2][2];
    load_quads(job.source, {2 * at.x, 2 * at.y}, Border::replicate, quads[0]);
    load_quads(job.source, {2 * at.x + 4, 2 * at.y}, Border::replicate, quads[1]);
    Quad means;
#pragma unroll
    for (int x = 0; x < 4; ++x) {
        ColumnSums<layout> columns;
        columns.add(quads[x / 2][0]);
        columns.add(quads[x / 2][1]);
        float sums[planes];
#pragma unroll
        for (int plane = 0; plane < planes; ++plane)
            sums[plane] = columns.sums[plane][x % 2 * 2] + columns.sums[plane][x % 2 * 2 + 1];
        means[x] = mean_of(sums, 0.25F);
    }
    QuadWriter<layout>(job, at.x).store(at.y, means);
}

}  // namespace

void halve(Context& context, Jobs jobs) {
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &halve_kernel<layout.value>; });
    context.launch(kernel, Grid::shape(jobs), batch_of(jobs));
}

}  // namespace filterdeck::gpu
