// Resizes that shrink much. Threads sum the source's columns for one result row straight from memory, then sum
// those across in shared memory.
#include "gpu/device/access.cuh"
#include "gpu/device/finisher.cuh"
#include "gpu/weights/resample_taps.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int span = 4 * warp_size;  // The source columns that a warp sums at a time.
constexpr int results_per_lane = 2;
constexpr int warps = 4;               // Each has a result row.
constexpr float row_scale = 0x1p120F;  // Lifts denormal pixels into the normal range.

struct Taps {
    const float* weights;
    TapPlacement placement;
};

struct ReduceJob {
    Job job;
    Taps x;
    Taps y;
};

template <Layout layout, int planes = planes_of(layout)>
__device__ __forceinline__ void sum_columns(const ImageView& source, int x, const Taps& taps, int result_row,
                                            float (&sums)[planes][4]) {
    const QuadReader<layout> reader(source, x, Border::replicate);
    constexpr int together = 5;
    const int count = taps.placement.count;
    const int top = taps.placement.first(result_row);
#pragma unroll 1
    for (int first = 0; first < count; first += together) {
        Stored<layout> quads[together];
        float weights[together];
#pragma unroll
        for (int index = 0; index < together; ++index) {
            const int tap = min(first + index, count - 1);
            quads[index] = reader.load(source, min(max(top + tap, 0), source.height - 1));
            weights[index] = taps.weights[result_row * count + tap];
        }
#pragma unroll
        for (int index = 0; index < together; ++index) {
            const Quad quad = expand(quads[index]);
            const float weight = first + index < count ? weights[index] * row_scale : 0;
#pragma unroll
            for (int at = 0; at < 4 * planes; ++at)
                sums[at / 4][at % 4] += weight * denormal_plane<planes>(quad[at % 4], at / 4, true);
        }
    }
}

template <Layout layout>
__global__ void __launch_bounds__(warps* warp_size)
    reduce_kernel(const __grid_constant__ Batch<ReduceJob> batch, int results_per_warp, Finisher finisher) {
    constexpr int planes = planes_of(layout);
    __shared__ float4 shared_sums[warps][planes][warp_size];
    const auto [job, across, down] = batch.mine();
    const int left = blockIdx.x * results_per_warp;
    const int right = min(left + results_per_warp, job.target.width);
    const int y = blockIdx.y * warps + threadIdx.y;
    const int count = across.placement.count;
    const int end = across.placement.first(right - 1) + count;
    await_earlier_kernels();
    if (left >= right || y >= job.target.height) return;

    auto& columns = shared_sums[threadIdx.y];
    float results[results_per_lane][planes] = {};
#pragma unroll 1
    for (int start = across.placement.first(left) & -4; start < end; start += span) {
        float sums[planes][4] = {};
        if (const int x = start + 4 * threadIdx.x; x < end) sum_columns<layout>(job.source, x, down, y, sums);
#pragma unroll
        for (int plane = 0; plane < planes; ++plane)
            columns[plane][threadIdx.x] = {sums[plane][0], sums[plane][1], sums[plane][2], sums[plane][3]};
        __syncwarp();
#pragma unroll
        for (int index = 0; index < results_per_lane; ++index) {
            const int x = left + index * warp_size + threadIdx.x;
            if (x >= right) break;
            const int first = across.placement.first(x) - start;
#pragma unroll 2
            for (int tap = max(0, -first); tap < min(count, span - first); ++tap) {
                const float weight = across.weights[x * count + tap];
#pragma unroll
                for (int plane = 0; plane < planes; ++plane)
                    results[index][plane] += weight * reinterpret_cast<const float*>(columns[plane])[first + tap];
            }
        }
        __syncwarp();
    }
#pragma unroll
    for (int index = 0; index < results_per_lane; ++index) {
        const int x = left + index * warp_size + threadIdx.x;
        if (x < right) store_pixel<layout>(job.target.row(y), x, finisher.pixel<Finisher::plain>(results[index]));
    }
}

/// The most results whose taps lie within one span, wherever they start.
int results_in_span(const Job& job, const TapPlacement& taps) {
    const int room = span - taps.count - 4;
    return std::clamp(room * job.target.width / job.source.width + 1, 1, results_per_lane * warp_size);
}

}  // namespace

void reduce(Context& context, const Resize& op, Jobs jobs) {
    const auto taps = [&](int source_length, int target_length) {
        TableCache& tables = context.tables();
        return tables.find(table_key("resize taps", op.method, source_length, target_length), [&] {
            return Taps{tables.upload(resample_taps(op.method, source_length, target_length).weights),
                        {op.method, source_length, target_length}};
        });
    };
    Batch<ReduceJob> batch;
    int results_per_warp = results_per_lane * warp_size;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        const Job& job = jobs[index];
        batch.items[index] = {job, taps(job.source.width, job.target.width),
                              taps(job.source.height, job.target.height)};
        results_per_warp = std::min(results_per_warp, results_in_span(job, batch.items[index].x.placement));
    }
    const Layout layout = layout_of(jobs);
    const auto kernel = with_layout(layout, [](auto chosen) { return &reduce_kernel<chosen.value>; });
    context.launch(kernel, {grid_over(jobs, {results_per_warp, warps}), dim3(warp_size, warps)}, batch,
                   results_per_warp, Finisher(denormal_units * row_scale, layout == Layout::rgba));
}

}  // namespace filterdeck::gpu
