#pragma once

#include <algorithm>
#include <type_traits>

#include "gpu/kernels/kernels.hpp"

namespace filterdeck::gpu {

inline constexpr int warp_size = 32;
inline constexpr unsigned all_lanes = 0xffffffff;

/// The jobs of one launch; blockIdx.z picks one.
template <class Item = Job>
struct Batch {
    Item items[jobs_per_launch];

    __device__ const Item& mine() const { return items[blockIdx.z]; }
};

inline Batch<> batch_of(Jobs jobs) {
    Batch<> batch;
    std::copy(jobs.begin(), jobs.end(), batch.items);
    return batch;
}

/// The part of the result that a job's threads cover: its target, grown up and left to a multiple of `alignment`.
/// Grids that are anchored in the source read it in aligned quads, and give a region the arithmetic of the whole.
struct Coverage {
    int left, top, right, bottom;

    __host__ __device__ explicit Coverage(const Job& job, Size alignment = {4, 1})
        : left(job.origin.x & -alignment.width),
          top(job.origin.y & -alignment.height),
          right(job.origin.x + job.target.width),
          bottom(job.origin.y + job.target.height) {}

    /// The corner of this block's tile.
    __device__ Point corner(Size tile) const {
        return {left + static_cast<int>(blockIdx.x) * tile.width, top + static_cast<int>(blockIdx.y) * tile.height};
    }
    __device__ bool reaches(Point point) const { return point.x < right && point.y < bottom; }
};

/// The greatest width and height among the jobs' coverages.
inline Size widest_coverage(Jobs jobs, Size alignment = {4, 1}) {
    Size size;
    for (const Job& job : jobs) {
        const Coverage coverage(job, alignment);
        size = {std::max(size.width, coverage.right - coverage.left),
                std::max(size.height, coverage.bottom - coverage.top)};
    }
    return size;
}

inline dim3 grid_over(Size size, Size tile, std::size_t jobs = 1) {
    return dim3(divide_up(size.width, tile.width), divide_up(size.height, tile.height), jobs);
}

inline dim3 grid_over(Jobs jobs, Size tile, Size alignment = {4, 1}) {
    return grid_over(widest_coverage(jobs, alignment), tile, jobs.size());
}

/// The usual arrangement: each thread has a quad of four pixels by `rows`, and each warp a run of 32 quads.
template <int rows>
struct QuadGrid {
    static constexpr int warps = 4;
    static constexpr int threads = warps * warp_size;
    static constexpr Size tile() { return {4 * warp_size, warps * rows}; }

    static LaunchShape shape(Size size) { return {grid_over(size, tile()), dim3(warp_size, warps)}; }
    static LaunchShape shape(Jobs jobs) { return {grid_over(jobs, tile()), dim3(warp_size, warps)}; }

    __device__ static Point position(Point start = {}) {
        return {start.x + 4 * static_cast<int>(blockIdx.x * warp_size + threadIdx.x),
                start.y + rows * static_cast<int>(blockIdx.y * warps + threadIdx.y)};
    }
    __device__ static Point position(const Coverage& coverage) { return position(Point{coverage.left, coverage.top}); }
};

template <Layout layout>
using LayoutConstant = std::integral_constant<Layout, layout>;

/// Calls `use` with the layout as a compile-time constant.
#pragma nv_exec_check_disable
template <class Use>
__host__ __device__ __forceinline__ auto with_layout(Layout layout, Use use) {
    switch (layout) {
        case Layout::gray: return use(LayoutConstant<Layout::gray>{});
        case Layout::rgb: return use(LayoutConstant<Layout::rgb>{});
        case Layout::rgbx: return use(LayoutConstant<Layout::rgbx>{});
        default: return use(LayoutConstant<Layout::rgba>{});
    }
}

inline Layout layout_of(Jobs jobs) {
    return jobs.front().source.layout;
}

/// On Hopper a kernel is set up while the one before it still runs, and waits here for that one's results.
__device__ __forceinline__ void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class Item>
__device__ __forceinline__ Item* dynamic_shared() {
    extern __shared__ uint4 shared_memory[];
    return reinterpret_cast<Item*>(shared_memory);
}

}  // namespace filterdeck::gpu
