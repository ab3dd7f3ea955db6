// Dense convolution on tensor cores. A row of weights is a banded matrix: the left operand is 16 overlapping runs of
// one source row, 8 pixels apart, and the product is that row's share of 128 results.
#include "gpu/device/tensor.cuh"
#include "gpu/device/tile.cuh"
#include "gpu/weights/fragments.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int tile_width = 128;
constexpr int most_warps = 8;
constexpr Size alignment{8, 1};

/// Each source row that a warp converts serves this many of its result rows.
__host__ __device__ constexpr int warp_rows(Layout layout) {
    return layout == Layout::gray ? 8 : 4;
}

struct Weights {
    const uint2* operands;  // By part, chunk, row and lane.
    int parts;
    int chunks;  // Runs of 16 source pixels that 8 results need.
    int rows;
    Point reach;  // How far the tile starts to the left of and above its results.
    Finisher finisher;

    __host__ __device__ int tile_quads() const { return tile_width / 4 - 2 + 4 * chunks; }
};

template <Layout layout>
using RowSums = float[planes_of(layout)][4];

/// Adds one run of 16 columns, over all rows, to a warp's results.
template <Layout layout>
class ChunkSum {
public:
    static constexpr int rows_per_warp = warp_rows(layout);

    __device__ ChunkSum(const Stored<layout>* quads, const uint2* operands, const Weights& weights)
        : quads_(quads), operands_(operands), weights_(weights) {}

    __device__ __forceinline__ void add_to(RowSums<layout> (&sums)[rows_per_warp]) {
        constexpr int last = rows_per_warp - 1;
#pragma unroll
        for (int newest = 0; newest < last; ++newest) add_row(0, newest, sums);
#pragma unroll 2
        for (int row = last; row < weights_.rows; ++row) add_row(0, last, sums);
#pragma unroll
        for (int oldest = 1; oldest <= last; ++oldest) add_row(oldest, last, sums);
    }

private:
    /// Adds the next source row to the result rows from `first` to `last`.
    __device__ __forceinline__ void add_row(int first, int last, RowSums<layout> (&sums)[rows_per_warp]) {
        // Result row n weights a source row as result row 0 did n rows earlier.
#pragma unroll
        for (int row = rows_per_warp - 1; row > 0; --row) recent_[row] = recent_[row - 1];
        if (first == 0) recent_[0] = *operands_;
        const Stored<layout> stored[] = {quads_[0], quads_[tile_width / 8]};
        const HalfQuad<layout> left(stored[0], weights_.finisher.weighted);
        const HalfQuad<layout> right(stored[1], weights_.finisher.weighted);
#pragma unroll
        for (int plane = 0; plane < planes_of(layout); ++plane) {
            const uint4 runs{left.planes[plane].x, right.planes[plane].x, left.planes[plane].y, right.planes[plane].y};
#pragma unroll
            for (int row = 0; row < rows_per_warp; ++row) {
                if (row >= first && row <= last) multiply_add(sums[row][plane], runs, recent_[row]);
            }
        }
        operands_ += warp_size;
        quads_ += weights_.tile_quads();
    }

    const Stored<layout>* quads_;
    const uint2* operands_;
    const Weights& weights_;
    uint2 recent_[rows_per_warp] = {};
};

/// A lane has two results in each half of the row. Even lanes collect a quad of the left half, odd ones of the right.
template <Layout layout, Finisher::Extent extent>
__device__ __forceinline__ Quad finish_row(const RowSums<layout>& sums, const Finisher& finisher) {
    Pixel own[2][2];
#pragma unroll
    for (int index = 0; index < 4; ++index) {
        float pixel[planes_of(layout)];
#pragma unroll
        for (int plane = 0; plane < planes_of(layout); ++plane) pixel[plane] = sums[plane][index];
        own[index / 2][index % 2] = finisher.pixel<extent>(pixel);
    }
    trade_with_neighbor(own[0], own[1]);
    return {own[0][0], own[0][1], own[1][0], own[1][1]};
}

/// `sources` is the lane's quad of the tile under the anchor of its first row.
template <Layout layout, Finisher::Extent extent>
__device__ __forceinline__ void store_rows(const RowSums<layout> (&sums)[warp_rows(layout)], const Weights& weights,
                                           const Stored<layout>* sources, const QuadWriter<layout>& writer, int top) {
    Quad quads[warp_rows(layout)];
#pragma unroll
    for (int row = 0; row < warp_rows(layout); ++row) {
        Quad& quad = quads[row] = finish_row<layout, extent>(sums[row], weights.finisher);
        if (layout == Layout::rgba && !weights.finisher.weighted) {
            const Quad source = expand(sources[row * weights.tile_quads()]);
#pragma unroll
            for (int index = 0; index < 4; ++index) quad[index] = with_alpha_of(quad[index], source[index]);
        }
        if (layout != Layout::gray) writer.store(top + row, quad);
    }
    if (layout == Layout::gray) writer.store(top, quads);
}

template <Layout layout>
__global__ void __launch_bounds__(most_warps* warp_size, layout == Layout::rgba ? 2 : 3)
    convolve_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Weights weights, Border border) {
    constexpr int rows_per_warp = warp_rows(layout);
    const Job& job = batch.mine();
    const Coverage coverage(job, alignment);
    const int tile_height = blockDim.x / warp_size * rows_per_warp;
    const Point corner = coverage.corner({tile_width, tile_height});
    await_earlier_kernels();
    if (!coverage.reaches(corner)) return;

    auto* const tile = dynamic_shared<Stored<layout>>();
    const int pitch = weights.tile_quads();
    load_tile(job.source, border, {corner.x - weights.reach.x, corner.y - weights.reach.y}, pitch,
              tile_height + weights.rows - 1, tile);

    const int lane = threadIdx.x % warp_size;
    const int top = threadIdx.x / warp_size * rows_per_warp;
    RowSums<layout> sums[rows_per_warp] = {};
#pragma unroll 1
    for (int pass = 0; pass < weights.parts * weights.chunks; ++pass) {
        const int chunk = pass < weights.chunks ? pass : pass - weights.chunks;
        ChunkSum<layout>(tile + top * pitch + lane / 4 * 2 + lane % 4 + 4 * chunk,
                         weights.operands + pass * weights.rows * warp_size + lane, weights)
            .add_to(sums);
    }

    const int x = lane % 2 * (tile_width / 2) + lane / 2 * 4;
    const QuadWriter<layout> writer(job, corner.x + x);
    const Stored<layout>* const sources = tile + (top + weights.reach.y) * pitch + (x + weights.reach.x) / 4;
    if (weights.finisher.absolute) {
        store_rows<layout, Finisher::with_absolute>(sums, weights, sources, writer, corner.y + top);
    } else {
        store_rows<layout, Finisher::plain>(sums, weights, sources, writer, corner.y + top);
    }
}

Weights make_weights(TableCache& tables, const Convolve& op, Layout layout) {
    const bool has_alpha = layout == Layout::rgba;
    const Kernel& kernel = op.kernel;
    const double scale = half_scale(kernel.weights);
    const Point reach{round_up(kernel.width / 2, 4), kernel.height / 2};
    const int lead = reach.x - kernel.width / 2;
    constexpr double most_error = 0.5;
    Weights weights{
        .parts = 255 * rounding_loss(kernel.weights, scale) > most_error ? 2 : 1,
        .chunks = divide_up(lead + kernel.width + 7, 16),
        .rows = std::max(kernel.height, warp_rows(layout) - 1),
        .reach = reach,
        .finisher = {half_units * scale, has_alpha && weights_by_alpha(op), sum_of(kernel.weights), op.finish}};

    std::vector<std::uint16_t> table;
    for (int pass = 0; pass < weights.parts * weights.chunks; ++pass) {
        for (int y = 0; y < weights.rows; ++y) {
            append_right_operand(table, pass < weights.chunks ? Part::high : Part::low, [&](int result, int slot) {
                const int x = pass % weights.chunks * 16 + quad_order(slot) - result - lead;
                return x >= 0 && x < kernel.width && y < kernel.height ? kernel.at(x, y) * scale : 0;
            });
        }
    }
    weights.operands = reinterpret_cast<const uint2*>(tables.upload(table));
    return weights;
}

}  // namespace

void run(Context& context, const Convolve& op, Jobs jobs) {
    if (op.kernel.width <= 3 && op.kernel.height <= 3) return convolve_small(context, op, jobs);

    const Layout layout = layout_of(jobs);
    const int rows_per_warp = warp_rows(layout);
    const Weights weights = context.tables().find(
        table_key("convolve", layout, op.finish.absolute, op.finish.bias, op.kernel.width, op.kernel.weights),
        [&] { return make_weights(context.tables(), op, layout); });

    const auto shared_bytes = [&](int warps) {
        return tile_bytes(layout, weights.tile_quads(), warps * rows_per_warp + weights.rows - 1);
    };
    // Small blocks overlap their loads and their arithmetic better; tall kernels need large ones to share their halo.
    const bool large = weights.rows > 16 && shared_bytes(most_warps) <= context.shared_bytes_per_block();
    const int warps = large ? most_warps : most_warps / 2;
    const auto kernel = with_layout(layout, [](auto chosen) { return &convolve_kernel<chosen.value>; });
    context.launch(
        kernel,
        {grid_over(jobs, {tile_width, warps * rows_per_warp}, alignment), dim3(warps * warp_size), shared_bytes(warps)},
        batch_of(jobs), weights, op.border);
}

}  // namespace filterdeck::gpu
