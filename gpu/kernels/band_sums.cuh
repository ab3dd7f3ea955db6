#pragma once

#include "gpu/device/column_sums.cuh"

namespace filterdeck::gpu {

/// Column sums of bands of rows. From them each band gets the sums that it starts with, so that all bands can be
/// walked at once and none has to read a whole window's height first.
struct BandSums {
    static constexpr int group = 16;

    int period_rows = 0;  ///< This many rows are divided into `period_bands`, as evenly as can be.
    int period_bands = 1;
    int bands = 0;
    int quads = 0;
    uint4* table = nullptr;  ///< By job, band, plane and quad: the total of a band and those before it in its group.

    int bands_in(int rows) const { return divide_up(rows * period_bands, period_rows); }
    std::size_t bytes(Jobs jobs) const {
        return sizeof(uint4) * jobs.size() * bands * planes_of(layout_of(jobs)) * quads;
    }

    __device__ int top_of(int band) const { return band * period_rows / period_bands; }

    /// The first plane of an entry of this block's job; the others follow `quads` apart.
    template <Layout layout>
    __device__ uint4* entry(int band, int quad) const {
        return table + (static_cast<std::size_t>(blockIdx.z) * bands + band) * planes_of(layout) * quads + quad;
    }

    /// The sums of the bands from `first` up to `end`, for neighbouring quads.
    template <Layout layout, int count>
    __device__ __forceinline__ void total(int first, int end, int quad, ColumnSums<layout> (&sums)[count]) const {
        const auto add = [&](int band, int sign) {
#pragma unroll
            for (int index = 0; index < count; ++index) sums[index].add(entry<layout>(band, quad + index), quads, sign);
        };
        if (first == end) return;
        add(end - 1, 1);
        if (first % group != 0) add(first - 1, -1);
#pragma unroll 1
        for (int last = first | (group - 1); last < end - 1; last += group) add(last, 1);
    }
};

/// Fills the table. Column 0 of band 0 lies `reach` to the left of and above each job's coverage.
void sum_bands(Context& context, const BandSums& sums, Jobs jobs, Point reach, Border border);

}  // namespace filterdeck::gpu
