#include "gpu/kernels/band_sums.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int block_quads = 32;

/// A thread sums one quad of one band, and a block has a group of bands.
template <Layout layout>
__global__ void __launch_bounds__(block_quads* BandSums::group, 2)
    band_sums_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ BandSums bands, Point reach,
                     Border border) {
    constexpr int planes = planes_of(layout);
    __shared__ uint4 staged[BandSums::group][planes][block_quads];
    const ImageView source = batch.mine().source;
    const Coverage coverage(batch.mine());
    const int quad = blockIdx.x * blockDim.x + threadIdx.x;
    const int band = blockIdx.y * BandSums::group + threadIdx.y;
    const bool needed = quad < bands.quads && band < bands.bands;
    const int top = bands.top_of(band);
    const int rows = needed ? bands.top_of(band + 1) - top : 0;
    const QuadReader<layout> reader(source, coverage.left - reach.x + 4 * quad, border);
    await_earlier_kernels();

    ColumnSums<layout> sums;
    sums.add_rows(source, reader, coverage.top - reach.y + top, rows, border);
    sums.store(&staged[threadIdx.y][0][threadIdx.x], block_quads);
    __syncthreads();

    // Now a thread takes one plane of its quad through the group.
    if (threadIdx.y >= planes || quad >= bands.quads) return;
    const int first = blockIdx.y * BandSums::group;
    uint4* entry = bands.entry<layout>(first, quad) + threadIdx.y * bands.quads;
    uint4 total{};
#pragma unroll
    for (int index = 0; index < BandSums::group; ++index, entry += planes * bands.quads) {
        const uint4 own = staged[index][threadIdx.y][threadIdx.x];
        total = {total.x + own.x, total.y + own.y, total.z + own.z, total.w + own.w};
        if (first + index < bands.bands) *entry = total;
    }
}

}  // namespace

void sum_bands(Context& context, const BandSums& sums, Jobs jobs, Point reach, Border border) {
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &band_sums_kernel<layout.value>; });
    context.launch(kernel,
                   {grid_over({sums.quads, sums.bands}, {block_quads, BandSums::group}, jobs.size()),
                    dim3(block_quads, BandSums::group)},
                   batch_of(jobs), sums, reach, border);
}

}  // namespace filterdeck::gpu
