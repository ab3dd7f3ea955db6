// Small medians come from merging networks, of which the compiler keeps only what reaches the middle value.
// Larger ones come from a histogram that slides down each column.
#include "gpu/device/keys.cuh"
#include "gpu/device/window.cuh"

namespace filterdeck::gpu {
namespace {

template <int length>
struct Sorted {
    Keys items[length];

    /// Every other item, from the first or the second.
    template <int first>
    __device__ __forceinline__ auto alternate() const {
        Sorted<(length - first + 1) / 2> half;
#pragma unroll
        for (int index = first; index < length; index += 2) half.items[index / 2] = items[index];
        return half;
    }
};

/// Batcher's odd-even merge.
template <int a_length, int b_length>
__device__ __forceinline__ Sorted<a_length + b_length> merge(const Sorted<a_length>& a, const Sorted<b_length>& b) {
    if constexpr (a_length < b_length) {
        return merge(b, a);
    } else if constexpr (a_length == 1) {
        return {least(a.items[0], b.items[0]), greatest(a.items[0], b.items[0])};
    } else {
        const auto evens = merge(a.template alternate<0>(), b.template alternate<0>());
        const auto odds = [&] {
            if constexpr (b_length == 1) {
                return a.template alternate<1>();
            } else {
                return merge(a.template alternate<1>(), b.template alternate<1>());
            }
        }();
        constexpr int odd_count = a_length / 2 + b_length / 2;
        constexpr int even_count = a_length + b_length - odd_count;
        constexpr int pairs = odd_count < even_count ? odd_count : even_count - 1;
        Sorted<a_length + b_length> all;
        all.items[0] = evens.items[0];
        all.items[a_length + b_length - 1] =
            odd_count == even_count ? odds.items[odd_count - 1] : evens.items[even_count - 1];
#pragma unroll
        for (int pair = 0; pair < pairs; ++pair) {
            all.items[2 * pair + 1] = least(odds.items[pair], evens.items[pair + 1]);
            all.items[2 * pair + 2] = greatest(odds.items[pair], evens.items[pair + 1]);
        }
        return all;
    }
}

/// Merges `count` sorted lists, pairs first, so that neighbouring windows have merges in common.
template <int count, int length>
__device__ __forceinline__ Sorted<count * length> merge_all(const Sorted<length>* lists) {
    if constexpr (count == 1) {
        return lists[0];
    } else {
        constexpr int first = count > 4 ? 4 : count > 2 ? 2 : 1;
        return merge(merge_all<first>(lists), merge_all<count - first>(lists + first));
    }
}

template <int window_radius>
struct Network : Channelwise {
    static constexpr int radius = window_radius;
    static constexpr int rows = radius == 1 ? 4 : 1;
    static constexpr int side = 2 * radius + 1;

    template <Layout layout>
    __device__ __forceinline__ Quad quad(const WindowRow<radius>* window) const {
        Sorted<side> columns[side + 3];
#pragma unroll
        for (int x = 0; x < side + 3; ++x) {
            Sorted<1> pixels[side];
#pragma unroll
            for (int y = 0; y < side; ++y) pixels[y] = {Keys::of(window[y][x])};
            columns[x] = merge_all<side>(pixels);
        }
        Quad result;
#pragma unroll
        for (int x = 0; x < 4; x += 2) {
            const auto shared = merge_all<side - 1>(columns + x + 1);
            result[x] = merge(shared, columns[x]).items[side * side / 2].pixel();
            result[x + 1] = merge(shared, columns[x + side]).items[side * side / 2].pixel();
        }
        return result;
    }
};

/// The counts of one channel's values in one window, two to a word, in a column of shared memory.
class Histogram {
public:
    static constexpr int words = 128;

    __device__ Histogram(std::uint32_t* counts, int stride) : counts_(counts), stride_(stride) {
        for (int word = 0; word < words; ++word) counts_[word * stride_] = 0;
    }

    __device__ __forceinline__ void add(int value, int count) {
        // No other thread uses the word: unlike a load and a store, an atomic has no result to wait for.
        atomicAdd(&counts_[value / 2 * stride_], static_cast<unsigned>(count) << (value % 2 * 16));
        if (value < guess_) below_ += count;
    }

    /// The value with `rank` others before it. It is seldom far from the last answer.
    __device__ __forceinline__ int find(int rank) {
        while (below_ > rank) below_ -= pair_total(guess_ -= 2);
        while (below_ + pair_total(guess_) <= rank) below_ += pair_total(guess_), guess_ += 2;
        return guess_ + (below_ + static_cast<int>(counts_[guess_ / 2 * stride_] & 0xffff) <= rank);
    }

private:
    __device__ int pair_total(int even_value) const { return counts_[even_value / 2 * stride_] * 0x10001 >> 16; }

    std::uint32_t* counts_;
    int stride_;
    int guess_ = 0;  // Always even.
    int below_ = 0;
};

constexpr int histogram_rows = 96;

/// A thread has one channel of one column.
__global__ void histogram_kernel(const __grid_constant__ Batch<> batch, int radius) {
    const Job& job = batch.mine();
    const Coverage coverage(job, {1, 1});
    const Point corner = coverage.corner({warp_size, histogram_rows});
    const int x = corner.x + threadIdx.x;
    await_earlier_kernels();
    if (!coverage.reaches({x, corner.y})) return;

    const ImageView& source = job.source;
    const int bytes = bytes_per_pixel(source.layout);
    Histogram histogram(dynamic_shared<std::uint32_t>() + threadIdx.y * warp_size + threadIdx.x,
                        warp_size * blockDim.y);
    const auto add_row = [&](int y, int count) {
        const std::uint8_t* row = source.row(min(max(y, 0), source.height - 1)) + threadIdx.y;
#pragma unroll 8
        for (int column = x - radius; column <= x + radius; ++column) {
            histogram.add(__ldg(row + min(max(column, 0), source.width - 1) * bytes), count);
        }
    };
    for (int y = corner.y - radius; y < corner.y + radius; ++y) add_row(y, 1);
    for (int y = corner.y; y < min(corner.y + histogram_rows, coverage.bottom); ++y) {
        add_row(y + radius, 1);
        std::uint8_t* pixel = job.target.row(y - job.origin.y) + (x - job.origin.x) * bytes;
        pixel[threadIdx.y] = histogram.find(2 * radius * (radius + 1));
        if (source.layout == Layout::rgbx && threadIdx.y == 0) pixel[3] = 255;
        add_row(y - radius, -1);
    }
}

}  // namespace

void run(Context& context, const Median& op, Jobs jobs) {
    if (op.radius == 1) return run_stencil(context, Network<1>{}, Border::replicate, jobs);
    if (op.radius == 2) return run_stencil(context, Network<2>{}, Border::replicate, jobs);
    if (op.radius == 3) return run_stencil(context, Network<3>{}, Border::replicate, jobs);
    const int planes = planes_of(layout_of(jobs));
    const int shared_bytes = Histogram::words * warp_size * planes * sizeof(std::uint32_t);
    context.launch(histogram_kernel,
                   {grid_over(jobs, {warp_size, histogram_rows}, {1, 1}), dim3(warp_size, planes), shared_bytes},
                   batch_of(jobs), op.radius);
}

}  // namespace filterdeck::gpu
