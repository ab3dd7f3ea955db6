// Flips and quarter turns. Tiles pass through shared memory, so that both reads and writes run along rows.
#include "gpu/device/access.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int side = 64;
constexpr int rows = 4;
constexpr int threads = side / 4 * side / rows;

template <Layout layout>
__global__ void __launch_bounds__(threads) orient_kernel(const __grid_constant__ Batch<> batch, Orient op) {
    __shared__ Pixel tile[side][side + 1];
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point corner = coverage.corner({side, side});
    await_earlier_kernels();
    if (!coverage.reaches(corner)) return;

    const Point mirrored{op.flip_x ? job.target.width - side - corner.x : corner.x,
                         op.flip_y ? job.target.height - side - corner.y : corner.y};
    const Point from = op.transpose ? Point{mirrored.y, mirrored.x} : mirrored;
    const int left = 4 * threadIdx.x;
    const int top = rows * threadIdx.y;
    Stored<layout> quads[rows];
    load_quads(job.source, {from.x + left, from.y + top}, Border::replicate, quads);
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index)
        tile[top + index / 4][left + index % 4] = expand(quads[index / 4])[index % 4];
    __syncthreads();

    const QuadWriter<layout> writer(job, corner.x + left);
#pragma unroll
    for (int row = 0; row < rows; ++row) {
        Quad quad;
#pragma unroll
        for (int index = 0; index < 4; ++index) {
            const int x = op.flip_x ? side - 1 - left - index : left + index;
            const int y = op.flip_y ? side - 1 - top - row : top + row;
            quad[index] = *(op.transpose ? &tile[x][y] : &tile[y][x]);
        }
        writer.store(corner.y + top + row, quad);
    }
}

}  // namespace

void run(Context& context, const Orient& op, Jobs jobs) {
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &orient_kernel<layout.value>; });
    context.launch(kernel, {grid_over(jobs, {side, side}), dim3(side / 4, side / rows)}, batch_of(jobs), op);
}

}  // namespace filterdeck::gpu
