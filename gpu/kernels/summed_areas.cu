// The summed-area table as cv::integral lays it out. The image is read twice, and the table only written.
#include "gpu/kernels/band_sums.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int most_threads = 1024;

/// Columns of bytes are summed as if they were grey pixels, which keeps channels interleaved and alpha out of colour.
using ByteSums = ColumnSums<Layout::gray>;

/// Where a warp keeps its `index`th four entries. Threads 64 bytes apart would else meet in the same banks.
template <int channels>
__device__ __forceinline__ int staged_at(int index) {
    return channels == 4 ? index ^ (index >> 3 & 3) : index;
}

/// Writes the first `count` of a warp's entries, so that each store covers whole lines. The stores are marked as
/// streaming, to leave the image in the cache.
template <int channels>
__device__ __forceinline__ void store_entries(const std::uint32_t (&entries)[4 * channels], std::uint32_t* to,
                                              int count) {
    const int lane = threadIdx.x % warp_size;
    uint4* const staged = dynamic_shared<uint4>() + (threadIdx.x - lane) * channels;
#pragma unroll
    for (int part = 0; part < channels; ++part) {
        staged[staged_at<channels>(lane * channels + part)] = {entries[4 * part], entries[4 * part + 1],
                                                               entries[4 * part + 2], entries[4 * part + 3]};
    }
    __syncwarp();
    if (count >= 4 * channels * warp_size && reinterpret_cast<std::uintptr_t>(to) % sizeof(uint4) == 0) {
#pragma unroll
        for (int part = 0; part < channels; ++part) {
            const int index = part * warp_size + lane;
            __stcs(reinterpret_cast<uint4*>(to) + index, staged[staged_at<channels>(index)]);
        }
        return;
    }
#pragma unroll
    for (int part = 0; part < 4 * channels; ++part) {
        const int index = part * warp_size + lane;
        const auto* four = reinterpret_cast<const std::uint32_t*>(staged + staged_at<channels>(index / 4));
        if (index < count) __stcs(to + index, four[index % 4]);
    }
}

/// A block takes a band of rows. A thread has four columns, and writes the sums of all that lies before each, so
/// that its loads and its stores are both aligned, and what it reads beyond the image is in no entry.
template <Layout layout>
__global__ void __launch_bounds__(most_threads)
    summed_areas_kernel(const __grid_constant__ ImageView source, const __grid_constant__ BandSums bands, Plane sums) {
    constexpr int channels = bytes_per_pixel(layout);
    __shared__ std::uint32_t warp_totals[2][channels][warp_size];
    const int top = blockIdx.y == 0 ? -1 : bands.top_of(blockIdx.y);  // Row -1 gives the table's row of zeros.
    const int bottom = bands.top_of(blockIdx.y + 1);
    await_earlier_kernels();

    // An image wider than the block takes several runs, each starting on the last quad of the one before.
    for (int left = 0;; left += 4 * (blockDim.x - 1)) {
        const int x = left + 4 * threadIdx.x;
        const int warp_left = x - 4 * (threadIdx.x % warp_size);
        const QuadReader<layout> reader(source, x, Border::replicate);
        const auto read = [&](int y) {
            return x < source.width && y >= 0 && y < bottom ? reader.load(source, y) : Stored<layout>{};
        };
        Stored<layout> next = read(top);
        Stored<layout> after_next = read(top + 1);
        ByteSums columns[channels];
        if (x < source.width) bands.total(0, blockIdx.y, x / 4 * channels, columns);
        const auto column = [&](int byte) { return columns[byte / 4].sums[0][byte % 4]; };

        for (int y = top; y < bottom; ++y) {
            auto* const row = reinterpret_cast<std::uint32_t*>(sums.data + std::ptrdiff_t{y + 1} * sums.pitch);
#pragma unroll
            for (int word = 0; word < channels; ++word) columns[word].add(Stored<Layout::gray>{{next.words[word]}});
            next = after_next;
            after_next = read(y + 2);

            std::uint32_t carried[channels];
            std::uint32_t before[channels];
#pragma unroll
            for (int at = 0; at < channels; ++at) {
                carried[at] = left > 0 ? row[left * channels + at] : 0;
                before[at] = column(at) + column(channels + at) + column(2 * channels + at) + column(3 * channels + at);
            }
            sum_earlier_threads(before, warp_totals[y & 1]);
            std::uint32_t entries[4 * channels];
#pragma unroll
            for (int at = 0; at < 4 * channels; ++at)
                entries[at] = at < channels ? before[at] + carried[at] : entries[at - channels] + column(at - channels);
            store_entries<channels>(entries, row + warp_left * channels, (source.width + 1 - warp_left) * channels);
        }
        if (left + 4 * static_cast<int>(blockDim.x) > source.width) return;
        __syncthreads();
    }
}

}  // namespace

void sum_areas(Context& context, ImageView source, Plane sums) {
    const int channels = bytes_per_pixel(source.layout);
    const ImageView bytes{source.data, source.pitch, source.row_bytes(), source.height, Layout::gray};
    const Job job{bytes, bytes};
    const int count = std::min(context.multiprocessors(), source.height);
    BandSums bands{.period_rows = source.height,
                   .period_bands = count,
                   .bands = count,
                   .quads = divide_up(source.width, 4) * channels};
    bands.table = static_cast<uint4*>(context.scratch(bands.bytes({&job, 1})));
    sum_bands(context, bands, {&job, 1}, {}, Border::replicate);

    const int thread_bytes = channels * static_cast<int>(sizeof(uint4));
    const int warps_that_fit = context.shared_bytes_per_block() / (warp_size * thread_bytes) - 1;  // One for totals.
    const int threads =
        std::min({round_up(divide_up(source.width + 1, 4), warp_size), warps_that_fit * warp_size, most_threads});
    const auto kernel = channels == 1   ? &summed_areas_kernel<Layout::gray>
                        : channels == 3 ? &summed_areas_kernel<Layout::rgb>
                                        : &summed_areas_kernel<Layout::rgba>;
    context.launch(kernel, {dim3(1, count), dim3(threads), threads * thread_bytes}, source, bands, sums);
}

}  // namespace filterdeck::gpu
