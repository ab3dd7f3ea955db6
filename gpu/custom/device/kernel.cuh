// The kernel around a custom filter. It comes before the user's text, whose macros and faults cannot then reach it.
// FILTERDECK_VALUES is the list of arguments after the position, each with a comma before it.
#pragma once

#include "sampler.cuh"

namespace filterdeck::custom {

/// Rounded and saturated, in the low byte. NaN gives 0.
__device__ __forceinline__ unsigned byte_of(float unit) {
    return __float_as_uint(fmaf(__saturatef(unit), 255, 8388608.0F));
}

/// A template, so that `filter` is looked up at the end of the user's text.
template <class Source>
__device__ __forceinline__ unsigned pixel_at(Source source, int x, int y, const Arguments& arguments) {
    const auto color = filter(source, x, y FILTERDECK_VALUES);
    const unsigned rgb = __byte_perm(__byte_perm(byte_of(color.x), byte_of(color.y), 0x0040), byte_of(color.z), 0x0410);
    if constexpr (sizeof color == sizeof(float4)) {
        return __byte_perm(rgb, byte_of(color.w), 0x4210) | arguments.opaque_bits;
    } else {
        return __byte_perm(rgb, source.bits(x, y), 0x7210);
    }
}

/// Each thread takes a short column, so that the compiler loads and converts shared neighbours once. Columns are
/// anchored in the source, which gives a region the arithmetic of the whole.
__device__ __forceinline__ void filter_column(const Arguments& arguments, int block_row) {
    const Task& task = arguments.tasks[blockIdx.z];
    const int x = task.left + blockIdx.x * block_width + threadIdx.x;
    const int first = (task.top & -rows_per_thread) + (block_row * block_height + threadIdx.y) * rows_per_thread;
    if (x >= task.right || first >= task.bottom) return;

    const Sampler source(task, arguments.opaque_bits);
    // The last column moves up, so that the function sees no row beyond the picture.
    int top = ::max(::min(first, source.height - rows_per_thread), 0);
    // Knowing its sign, the compiler would clamp one row in two ways, and so load it twice.
    asm("" : "+r"(top));
    unsigned pixels[rows_per_thread];
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) pixels[row] = pixel_at(source, x, top + row, arguments);
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
        const int y = top + row;
        if (y < ::max(first, task.top) || y >= task.bottom) continue;
        unsigned char* at =
            task.target + static_cast<long long>(y - task.top) * task.target_pitch + FILTERDECK_BYTES * (x - task.left);
        if constexpr (FILTERDECK_BYTES == 4) {
            *reinterpret_cast<unsigned*>(at) = pixels[row];
        } else {
            for (int byte = 0; byte < FILTERDECK_BYTES; ++byte) at[byte] = pixels[row] >> (8 * byte);
        }
    }
}

__device__ __forceinline__ unsigned long long nanoseconds() {
    unsigned long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

/// The host cannot end a kernel, so one thread waits for all other blocks and traps if they take too long.
/// It must spin: __nanosleep can last four seconds while OpenGL shares the GPU.
__device__ __forceinline__ void keep_watch(const Arguments& arguments) {
    volatile Log& log = *arguments.log;
    log.started = arguments.launch;
    const unsigned blocks = gridDim.x * (gridDim.y - 1) * gridDim.z;
    unsigned long long spent = 0;
    for (auto before = nanoseconds(); *static_cast<volatile unsigned*>(arguments.blocks_done) < blocks;) {
        // A long gap is another program's turn on the GPU, or a machine asleep.
        const auto now = nanoseconds();
        spent += ::min(now - before, 2'000'000ULL);
        before = now;
        if (spent < time_limit_seconds * 1'000'000'000ULL) continue;
        log.timed_out = 1;
        __threadfence_system();
        __trap();
    }
    log.ended = arguments.launch;
}

/// The first row of blocks, which starts first, holds the watch.
extern "C" __global__ void __launch_bounds__(block_width* block_height)
    filterdeck_custom(const __grid_constant__ Arguments arguments) {
    const bool leads = threadIdx.x == 0 && threadIdx.y == 0;
    if (blockIdx.y == 0) {
        if (leads && blockIdx.x == 0 && blockIdx.z == 0) keep_watch(arguments);
        return;
    }
    filter_column(arguments, blockIdx.y - 1);
    __syncthreads();
    if (leads) atomicAdd(arguments.blocks_done, 1);
}

}  // namespace filterdeck::custom
