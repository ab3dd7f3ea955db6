// Separable filters and resizes, as two banded matrix products on tensor cores with nothing written between them.
//
// A block walks down a strip 128 results wide, 16 source rows at a time. Each warp filters its 16 columns along x.
// That product's result already has the lane order of the next one's right operand, so a thread keeps its own part in
// a ring, and filters along y as soon as the ring covers 16 more result rows.
#include <array>

#include "core/limits.hpp"
#include "gpu/device/banded_passes.cuh"
#include "gpu/device/tile.cuh"
#include "gpu/weights/band.hpp"
#include "gpu/weights/fragments.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int side = Band::side;
constexpr int warps = 8;
constexpr int threads = warps * warp_size;

struct BandedJob {
    Job job;
    Band x;
    Band y;
};

/// Shared memory holds the tiles, and after them as much as fits of the x weights, the y weights and the rings.
struct Walk {
    Finisher finisher;
    Border border;
    int groups_per_block;  // Groups of 16 result rows.
    int stages;            // Tiles of source rows.
    int tile_pitch;        // In quads.
    int x_size;            // These three are in operands.
    int y_size;
    int ring_size;
    uint4* spilled_rings;  // Null if they fit.
    bool stages_weights;
};

/// The lightest kernels fit the registers of more blocks without spilling.
constexpr int resident_blocks(Layout layout, int fixed_chunks) {
    if (layout == Layout::gray) return fixed_chunks == 2 ? 4 : 3;
    return layout != Layout::rgba && fixed_chunks == 2 ? 3 : 2;
}

template <Layout layout, bool precise, int fixed_chunks = 0>
__global__ void __launch_bounds__(threads, resident_blocks(layout, fixed_chunks))
    banded_kernel(const __grid_constant__ Batch<BandedJob> batch, const __grid_constant__ Walk walk) {
    using Pass = BandedPasses<layout, precise, fixed_chunks, threads>;
    const auto& [job, x, y] = batch.mine();
    const int x_chunks = fixed_chunks > 0 ? fixed_chunks : x.chunks;
    const int y_chunks = fixed_chunks > 0 ? fixed_chunks : y.chunks;
    const Coverage coverage(job, {side, side});
    const Point corner = coverage.corner({warps * side, walk.groups_per_block * side});
    const int lane = threadIdx.x % warp_size;
    const int last_strip = min(corner.x / side + warps - 1, (coverage.right - 1) / side);
    // Warps past the last strip repeat its arithmetic, and their results fall outside the target.
    const int own_strip = corner.x / side + threadIdx.x / warp_size;
    const int strip = min(own_strip, last_strip);
    const int left = x.first_column(corner.x / side);
    const TileLoader<layout> loader(job.source, walk.border, left,
                                    (x.first_column(last_strip) - left) / 4 + 4 * x_chunks, walk.tile_pitch);
    const Point first_result{side * own_strip + lane % 4 * 4, lane / 4};
    const QuadWriter<layout> writer(job, first_result.x);

    int group = corner.y / side;
    const int end_group = min(group + walk.groups_per_block, divide_up(coverage.bottom, side));
    const int end_chunk = y.first_chunk(end_group - 1) + y_chunks;
    const int end_row = side * y.first_chunk(end_group - 1) + y.reach;  // Rows past it have no weight.
    await_earlier_kernels();
    if (!coverage.reaches(corner)) return;

    auto* const tiles = dynamic_shared<Stored<layout>>();
    const int tile_size = side * walk.tile_pitch;
    const int my_quad = lane / 4 * walk.tile_pitch + (x.first_column(strip) - left) / 4 + lane % 4;
    auto* const staged = reinterpret_cast<uint4*>(tiles + walk.stages * tile_size);
    const uint4* x_operands = x.operands + corner.x / side * x.group_stride;
    const uint4* y_operands = y.operands + group * y.group_stride;
    uint4* ring = staged + walk.x_size + walk.y_size;
    if (fixed_chunks > 0 || walk.stages_weights) {
        stage_table(x_operands, x.operand_count(last_strip + 1 - corner.x / side, Pass::parts), staged);
        stage_table(y_operands, y.operand_count(end_group - group, Pass::parts), staged + walk.x_size);
        x_operands = staged;
        y_operands = staged + walk.x_size;
    }
    if (fixed_chunks == 0 && walk.spilled_rings) {
        ring = walk.spilled_rings +
               std::size_t{(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x} * walk.ring_size;
    }
    x_operands += (strip - corner.x / side) * x.group_stride + lane;
    y_operands += lane;
    ring += threadIdx.x;

    // The first turns only start loads; each later one filters the chunk that was started `stages - 1` turns before.
    const int first_chunk = y.first_chunk(group);
    int group_ends_at = first_chunk + y_chunks - 1;
    for (int loading = first_chunk, stage = 0, slot = 0;; ++loading) {
        const int chunk = loading + 1 - walk.stages;
        if (chunk == end_chunk) break;
        if (chunk >= first_chunk) await_tile(walk.stages - 2);
        loader.start(y.lead + side * loading, min(side, end_row - side * loading), tiles + stage * tile_size);
        if (++stage == walk.stages) stage = 0;
        if (chunk < first_chunk) continue;
        if (fixed_chunks == 0 && walk.stages == 1) await_tile();
        Pass::along_x(tiles + stage * tile_size + my_quad, walk.tile_pitch, x_operands, x_chunks,
                      walk.finisher.weighted, ring + slot * Pass::ring_entry);
        if (++slot == y_chunks) slot = 0;

        while (chunk == group_ends_at) {
            float sums[Pass::planes][2][4] = {};
            Pass::along_y(ring, slot, y_operands, y_chunks, sums);
            const Point at{first_result.x, side * group + first_result.y};
            group_ends_at = ++group < end_group ? y.first_chunk(group) + y_chunks - 1 : -1;
            y_operands += y.group_stride;
            if (walk.finisher.is_plain<layout>()) {
                Pass::template finish<Finisher::plain>(job.source, writer, at, walk.finisher, sums);
            } else {
                Pass::template finish<Finisher::with_center>(job.source, writer, at, walk.finisher, sums);
            }
        }
    }
}

/// The commonest lengths have kernels with their loops unrolled.
auto choose_kernel(Layout layout, bool precise, int chunks) {
    if (layout == Layout::rgbx && !precise && chunks >= 2 && chunks <= 5) {
        constexpr std::array fixed{&banded_kernel<Layout::rgbx, false, 2>, &banded_kernel<Layout::rgbx, false, 3>,
                                   &banded_kernel<Layout::rgbx, false, 4>, &banded_kernel<Layout::rgbx, false, 5>};
        return fixed[chunks - 2];
    }
    if (!precise && chunks == 2)
        return with_layout(layout, [](auto chosen) { return &banded_kernel<chosen.value, false, 2>; });
    return with_layout(layout, [precise](auto chosen) {
        return precise ? &banded_kernel<chosen.value, true> : &banded_kernel<chosen.value, false>;
    });
}

template <class MakeBands>
void run_banded(Context& context, Jobs jobs, const Finisher& finisher, Border border, bool precise,
                MakeBands make_bands) {
    // A resize has other weights for each group, so this bounds their room.
    constexpr int most_resized_groups = 16;
    const Layout layout = layout_of(jobs);
    const int parts = precise ? 2 : 1;
    Batch<BandedJob> batch;
    Walk walk{.finisher = finisher, .border = border};
    int common_chunks = 0;
    int most_groups = max_frame_side;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        const auto [x, y] = make_bands(jobs[index]);
        batch.items[index] = {jobs[index], x, y};
        common_chunks = x.chunks == y.chunks && (index == 0 || x.chunks == common_chunks) ? x.chunks : 0;
        const int groups = std::max(1, most_resized_groups * 2 / (y.chunks * parts));
        if (y.group_stride > 0) most_groups = std::min(most_groups, groups);
        const int rounding = x.step % (4 << 16) == 0 ? 0 : 1;  // Strips that are not whole quads apart may gain one.
        walk.tile_pitch = std::max(walk.tile_pitch, divide_up(x.advance(warps - 1) + rounding, 4) + 4 * x.chunks);
        walk.x_size = std::max(walk.x_size, x.operand_count(warps, parts));
        walk.y_size = std::max(walk.y_size, y.operand_count(groups, parts));
        walk.ring_size = std::max(walk.ring_size, y.chunks * planes_of(layout) * parts * threads);
    }
    // Rows that start an odd number of runs apart fall in different banks.
    walk.tile_pitch = round_up(walk.tile_pitch, 4) | 4;

    const int stage_bytes = tile_bytes(layout, walk.tile_pitch, side);
    const int weight_bytes = (walk.x_size + walk.y_size) * sizeof(uint4);
    const int ring_bytes = walk.ring_size * sizeof(uint4);
    const int room = context.shared_bytes_per_block();
    walk.stages_weights = 2 * stage_bytes + weight_bytes <= room;
    const bool fits = 2 * stage_bytes + weight_bytes + ring_bytes <= room;
    const int other_bytes = (walk.stages_weights ? weight_bytes : 0) + (fits ? ring_bytes : 0);
    walk.stages = std::min(common_chunks > 2 ? 3 : 2, (room - other_bytes) / stage_bytes);
    const int shared_bytes = walk.stages * stage_bytes + other_bytes;
    const auto kernel = choose_kernel(layout, precise, fits ? common_chunks : 0);

    // Each block filters its halo again, so there are as few as keep the GPU full for a whole number of rounds.
    const Size size = widest_coverage(jobs, {side, side});
    const int blocks = fits ? context.resident_blocks(kernel, threads, shared_bytes) : context.multiprocessors();
    const int strips = divide_up(size.width, warps * side) * jobs.size();
    const int groups = divide_up(size.height, side);
    const int rounds = divide_up(strips * divide_up(groups, most_groups), blocks);
    walk.groups_per_block = divide_up(groups, std::max(1, rounds * blocks / strips));
    const dim3 grid = grid_over(size, {warps * side, walk.groups_per_block * side}, jobs.size());
    if (!fits) {
        walk.spilled_rings =
            static_cast<uint4*>(context.scratch(sizeof(uint4) * grid.x * grid.y * grid.z * walk.ring_size));
    }
    context.launch(kernel, {grid, threads, shared_bytes}, batch, walk);
}

/// Whether plain halves could move a result by most of a level.
bool needs_precision(const Separable& op) {
    // A blur's errors are relative to its result, and so below 2^-9 of any that does not saturate.
    if (weights_by_alpha(op) && op.finish.bias >= 0) return false;
    constexpr double most_plain_gain = 2;
    return sum_of_magnitudes(op.row) * sum_of_magnitudes(op.column) > most_plain_gain;
}

Convolve as_dense(const Separable& op) {
    Kernel kernel{static_cast<int>(op.row.size()), static_cast<int>(op.column.size()), {}};
    for (const float down : op.column) {
        for (const float across : op.row) kernel.weights.push_back(down * across);
    }
    kernel.weights[kernel.height / 2 * kernel.width + kernel.width / 2] += op.center;
    return {kernel, op.border, op.finish};
}

}  // namespace

void run(Context& context, const Separable& op, Jobs jobs) {
    check_taps(op);
    // With one plane, the walk down a strip costs more than a small kernel's extra taps.
    constexpr std::size_t most_dense_taps = 9;
    if (layout_of(jobs) == Layout::gray && std::max(op.row.size(), op.column.size()) <= most_dense_taps)
        return run(context, as_dense(op), jobs);
    const bool precise = needs_precision(op);
    const Finisher finisher(half_units * half_scale(op.row) * half_scale(op.column),
                            layout_of(jobs) == Layout::rgba && weights_by_alpha(op), sum_of(op.row) * sum_of(op.column),
                            op.finish, op.center);
    const std::pair bands{convolution_band(context.tables(), Axis::x, op.row, precise),
                          convolution_band(context.tables(), Axis::y, op.column, precise)};
    run_banded(context, jobs, finisher, op.border, precise, [&](const Job&) { return bands; });
}

void resize_banded(Context& context, const Resize& op, Jobs jobs) {
    const bool weighted = layout_of(jobs) == Layout::rgba;
    // Negative lobes can nearly cancel alpha, and dividing by it then magnifies every error.
    const bool precise = weighted && (op.method == Interpolation::cubic || op.method == Interpolation::lanczos);
    const Finisher finisher(half_units * resize_band_scale * resize_band_scale, weighted);
    run_banded(context, jobs, finisher, Border::replicate, precise, [&](const Job& job) {
        return std::pair{
            resize_band(context.tables(), Axis::x, op.method, job.source.width, job.target.width, precise),
            resize_band(context.tables(), Axis::y, op.method, job.source.height, job.target.height, precise)};
    });
}

}  // namespace filterdeck::gpu
