// A blur whose radius differs from pixel to pixel: four reads of a summed-area table, built once for the frame.
#include <array>

#include "gpu/kernels/band_sums.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int table_threads = 512;

/// Entry (x, y) of a plane is the sum of the pixels up to and including it.
struct Tables {
    std::uint32_t* entries;  // By job, row, plane and column.
    int pitch;
    int rows;

    template <int planes>
    __device__ std::uint32_t* row(int y) const {
        return entries + (static_cast<std::size_t>(blockIdx.z) * rows + y) * planes * pitch;
    }
};

/// A block takes a band of rows, from left to right in runs of its own width.
template <Layout layout>
__global__ void __launch_bounds__(table_threads)
    table_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ BandSums bands, Tables tables) {
    constexpr int planes = planes_of(layout);
    __shared__ std::uint32_t warp_totals[2][planes][warp_size];
    const ImageView& source = batch.mine().source;
    const int top = bands.top_of(blockIdx.y);
    const int bottom = min(bands.top_of(blockIdx.y + 1), source.height);
    await_earlier_kernels();
    if (top >= bottom) return;

    for (int left = 0; left < source.width; left += 4 * table_threads) {
        const int x = left + 4 * threadIdx.x;
        const bool inside = x < source.width;
        ColumnSums<layout> above[1];
        ColumnSums<layout>& columns = above[0];
        Stored<layout> next{};
        if (inside) {
            bands.total(0, blockIdx.y, x / 4, above);
            next = load_quad<layout>(source, {x, top}, Border::replicate);
        }
        for (int y = top; y < bottom; ++y) {
            columns.add(next);
            if (inside && y + 1 < bottom) next = load_quad<layout>(source, {x, y + 1}, Border::replicate);
            std::uint32_t* const row = tables.row<planes>(y);
            std::uint32_t carried[planes];
            std::uint32_t totals[planes];
#pragma unroll
            for (int plane = 0; plane < planes; ++plane) {
                const auto& sums = columns.sums[plane];
                totals[plane] = sums[0] + sums[1] + sums[2] + sums[3];
                carried[plane] = left > 0 ? row[plane * tables.pitch + left - 1] : 0;
            }
            sum_earlier_threads(totals, warp_totals[y % 2]);
            ColumnSums<layout> entries;
#pragma unroll
            for (int plane = 0; plane < planes; ++plane) {
                std::uint32_t total = totals[plane] + carried[plane];
#pragma unroll
                for (int index = 0; index < 4; ++index)
                    entries.sums[plane][index] = total += columns.sums[plane][index];
            }
            if (inside) entries.store(reinterpret_cast<uint4*>(row + x), tables.pitch / 4);
        }
        __syncthreads();
    }
}

constexpr Size blur_tile{128, 8};
constexpr int rows_per_thread = 4;

template <Layout layout>
__global__ void __launch_bounds__(blur_tile.width* blur_tile.height / rows_per_thread)
    blur_kernel(const __grid_constant__ Batch<> batch, VariableBlur op, Tables tables) {
    constexpr int planes = planes_of(layout);
    const Job& job = batch.mine();
    const Coverage coverage(job, {1, 1});
    const Point corner = coverage.corner({blur_tile.width, blur_tile.height});
    const Point at{corner.x + static_cast<int>(threadIdx.x),
                   corner.y + static_cast<int>(threadIdx.y) * rows_per_thread};
    await_earlier_kernels();
    if (!coverage.reaches(at)) return;

    int radii[rows_per_thread];
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
        const int y = min(at.y + row, coverage.bottom - 1);
        radii[row] = op.radius_at(job.second.row(y)[at.x * bytes_per_pixel(job.second.layout)]);
    }
    Pixel means[rows_per_thread];
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
        const int y = min(at.y + row, coverage.bottom - 1);
        const Point before{max(at.x - radii[row], 0) - 1, max(y - radii[row], 0) - 1};
        const Point last{min(at.x + radii[row], job.source.width - 1), min(y + radii[row], job.source.height - 1)};
        float sums[planes];
#pragma unroll
        for (int plane = 0; plane < planes; ++plane) {
            const auto entry = [&](int column, int line) {
                return (column | line) < 0 ? 0 : tables.row<planes>(line)[plane * tables.pitch + column];
            };
            sums[plane] =
                entry(last.x, last.y) - entry(before.x, last.y) - entry(last.x, before.y) + entry(before.x, before.y);
        }
        means[row] = mean_of(sums, __frcp_rn((last.x - before.x) * (last.y - before.y)));
    }
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
        if (at.y + row < coverage.bottom) {
            store_pixel<layout>(job.target.row(at.y + row - job.origin.y), at.x - job.origin.x, means[row]);
        }
    }
}

/// The same job on only the part of its source that it reads.
Job trimmed(const Job& job, int radius) {
    const Rect wanted{job.origin.x - radius, job.origin.y - radius, job.target.width + 2 * radius,
                      job.target.height + 2 * radius};
    const Rect area = intersect(wanted, Rect::of(job.source.size()));
    return {job.source.part(area), job.target, {job.origin.x - area.x, job.origin.y - area.y}, job.second.part(area)};
}

}  // namespace

void run(Context& context, const VariableBlur& op, Jobs jobs) {
    const Layout layout = layout_of(jobs);
    Batch<> blurs;
    std::array<Job, jobs_per_launch> whole_sources;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        blurs.items[index] = trimmed(jobs[index], op.radius);
        whole_sources[index] = {blurs.items[index].source, blurs.items[index].source};
    }
    const Jobs sources(whole_sources.data(), jobs.size());
    const Size size = widest_coverage(sources);

    const int wanted_bands = divide_up<int>(context.multiprocessors(), jobs.size());
    BandSums bands{.period_rows = divide_up(size.height, wanted_bands)};
    bands.bands = bands.bands_in(size.height);
    bands.quads = divide_up(size.width, 4);
    Tables tables{.pitch = round_up(size.width, warp_size), .rows = size.height};
    const std::size_t entries = jobs.size() * tables.rows * planes_of(layout) * tables.pitch;
    tables.entries = static_cast<std::uint32_t*>(context.scratch(entries * sizeof(std::uint32_t) + bands.bytes(jobs)));
    bands.table = reinterpret_cast<uint4*>(tables.entries + entries);

    sum_bands(context, bands, sources, {}, Border::replicate);
    with_layout(layout, [&](auto chosen) {
        context.launch(&table_kernel<chosen.value>, {dim3(1, bands.bands, jobs.size()), table_threads}, blurs, bands,
                       tables);
        context.launch(&blur_kernel<chosen.value>,
                       {grid_over(jobs, blur_tile, {1, 1}), dim3(blur_tile.width, blur_tile.height / rows_per_thread)},
                       blurs, op, tables);
    });
}

}  // namespace filterdeck::gpu
