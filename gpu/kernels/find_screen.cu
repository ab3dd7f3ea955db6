#include "core/pixel/screen_vote.hpp"
#include "gpu/device/access.cuh"

namespace filterdeck::gpu {
namespace {

/// A block for each job, and a thread for each sample.
__global__ void __launch_bounds__(screen_samples) find_screen_kernel(const __grid_constant__ Batch<> batch) {
    constexpr int warps = screen_samples / warp_size;
    __shared__ float warp_sums[warps][ScreenTally::count];
    Voter* const voters = dynamic_shared<Voter>();
    const Job& job = batch.mine();
    const int index = threadIdx.x;
    await_earlier_kernels();
    const Rgba pixel = to_rgba(load_any_pixel(job.source, screen_sample_position(index, job.source.size())));
    const Voter me = voter_for(index, pixel);
    voters[index] = me;
    __syncthreads();

    float support = 0;
#pragma unroll 16
    for (int other = 0; other < screen_samples; ++other) support += voters[other].support_for(me.hue);
    ScreenTally mine;
    mine.add(pixel.color, me.weight, support);
#pragma unroll
    for (int term = 0; term < ScreenTally::count; ++term) {
        float sum = mine.sums[term];
        for (int reach = warp_size / 2; reach > 0; reach /= 2) sum += __shfl_xor_sync(all_lanes, sum, reach);
        if (index % warp_size == 0) warp_sums[index / warp_size][term] = sum;
    }
    __syncthreads();
    if (index > 0) return;

    ScreenTally all;
#pragma unroll
    for (int cell = 0; cell < warps * ScreenTally::count; ++cell)
        all.sums[cell % ScreenTally::count] += warp_sums[cell / ScreenTally::count][cell % ScreenTally::count];
    Quad result[1] = {{to_pixel(all.result())}};
    store_any_quads(job, {}, result);
}

}  // namespace

void run(Context& context, const FindScreen&, Jobs jobs) {
    context.launch(find_screen_kernel, {dim3(1, 1, jobs.size()), dim3(screen_samples), screen_samples * sizeof(Voter)},
                   batch_of(jobs));
}

}  // namespace filterdeck::gpu
