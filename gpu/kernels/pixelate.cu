// A block takes a row of whole cells: it sums their columns, then each cell, then paints them.
#include "gpu/device/column_sums.cuh"

namespace filterdeck::gpu {
namespace {

// The widest cell and the three columns that align it.
constexpr int most_threads = round_up(divide_up(Pixelate::max_cell + 3, 4), warp_size);

template <Layout layout>
__global__ void __launch_bounds__(most_threads)
    pixelate_kernel(const __grid_constant__ Batch<> batch, int cell, int cells_per_block) {
    constexpr int planes = planes_of(layout);
    const Job& job = batch.mine();
    const Point corner{(job.origin.x / cell + static_cast<int>(blockIdx.x) * cells_per_block) * cell,
                       (job.origin.y / cell + static_cast<int>(blockIdx.y)) * cell};
    await_earlier_kernels();
    if (!Coverage(job).reaches(corner)) return;

    const int left = corner.x & -4;
    const int right = min(corner.x + cells_per_block * cell, job.source.width);
    const int rows = min(cell, job.source.height - corner.y);
    const int x = left + 4 * threadIdx.x;
    const int columns = 4 * blockDim.x;
    auto* const column_sums = dynamic_shared<std::uint32_t>();
    Pixel* const means = column_sums + planes * columns;
    if (x < right) {
        ColumnSums<layout> sums;
        sums.add_rows(job.source, {job.source, x, Border::replicate}, corner.y, rows, Border::replicate);
        sums.store(reinterpret_cast<uint4*>(column_sums) + threadIdx.x, blockDim.x);
    }
    __syncthreads();

    for (int index = threadIdx.x; corner.x + index * cell < right; index += blockDim.x) {
        const int start = corner.x + index * cell;
        const int width = min(cell, right - start);
        float sums[planes] = {};
        for (int column = start - left; column < start - left + width; ++column) {
#pragma unroll
            for (int plane = 0; plane < planes; ++plane) sums[plane] += column_sums[plane * columns + column];
        }
        means[index] = mean_of(sums, __frcp_rn(width * rows));
    }
    __syncthreads();

    // The first and last quads may reach into cells that are another block's to paint.
    const int from = max(corner.x, job.origin.x);
    const int to = min(right, job.origin.x + job.target.width);
    if (x >= to || x + 4 <= from) return;
    ImageView mine = job.target;
    mine.data += (from - job.origin.x) * bytes_per_pixel(layout);
    mine.width = to - from;
    Quad quad;
#pragma unroll
    for (int index = 0; index < 4; ++index) quad[index] = means[(min(max(x + index, from), to - 1) - corner.x) / cell];
    const QuadWriter<layout> writer(mine, x, {from, job.origin.y});
    for (int y = corner.y; y < corner.y + rows; ++y) writer.store(y, quad);
}

}  // namespace

void run(Context& context, const Pixelate& op, Jobs jobs) {
    constexpr int usual_width = 256;
    const int cells_per_block = std::max(1, (usual_width - (op.cell % 4 == 0 ? 0 : 3)) / op.cell);
    const int width = cells_per_block * op.cell;
    const int threads = round_up(divide_up(width + (width % 4 == 0 ? 0 : 3), 4), warp_size);
    Size size;
    for (const Job& job : jobs) {
        size = {std::max(size.width, job.origin.x % op.cell + job.target.width),
                std::max(size.height, job.origin.y % op.cell + job.target.height)};
    }
    const int shared_bytes = (planes_of(layout_of(jobs)) * 4 * threads + cells_per_block) * sizeof(std::uint32_t);
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &pixelate_kernel<layout.value>; });
    context.launch(kernel, {grid_over(size, {width, op.cell}, jobs.size()), dim3(threads), shared_bytes},
                   batch_of(jobs), op.cell, cells_per_block);
}

}  // namespace filterdeck::gpu
