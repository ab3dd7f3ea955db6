// Box blur from summed areas, at a cost that does not depend on the radius.
//
// The table is never written out, since it is four times the frame. A block walks down a band of rows with the window's
// column sums in registers, accumulates each row of them in shared memory, and reads two entries for a pixel.
#include "gpu/kernels/band_sums.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int quads_per_thread = 2;
constexpr int run_length = 4 * quads_per_thread;
constexpr int most_threads = 576;

struct Box {
    Size window;
    Point reach;  // How far the first column and row of sums lie before the first result.
    int lead;     // Columns before the first result's window, which only align the loads.
    int tile_width;
    int bands_per_block;
    int shift;  // Low bits that column sums drop, where a window of colour times alpha would overflow.
    float reciprocal;
    Border border;
    int before[run_length];  // For each pixel of a thread's run, the bytes from that run to the two sums it needs.
    int through[run_length];
};

/// One word more than a run needs, so that the threads of a warp use different banks.
__host__ __device__ constexpr int run_words(int planes) {
    return run_length * planes + 1;
}

int bytes_to_column(int column, int planes) {
    return (column / run_length * run_words(planes) + column % run_length * planes) * sizeof(std::uint32_t);
}

/// Writes, for each of the thread's columns, the total of all the columns to its left.
template <Layout layout, int planes = planes_of(layout)>
__device__ __forceinline__ void accumulate_row(const ColumnSums<layout> (&columns)[quads_per_thread], int shift,
                                               std::uint32_t* run) {
    __shared__ std::uint32_t warp_totals[planes][warp_size];
    const auto column = [&](int plane, int x) {
        return columns[x / 4].sums[plane][x % 4] >> (planes == 4 && plane < 3 ? shift : 0);
    };
    std::uint32_t totals[planes] = {};
#pragma unroll
    for (int index = 0; index < planes * run_length; ++index)
        totals[index % planes] += column(index % planes, index / planes);
    sum_earlier_threads(totals, warp_totals);
#pragma unroll
    for (int index = 0; index < planes * run_length; ++index) {
        run[index] = totals[index % planes];
        totals[index % planes] += column(index % planes, index / planes);
    }
    __syncthreads();
}

template <int planes>
__device__ __forceinline__ Pixel window_mean(const std::uint32_t* run, int x, const Box& box) {
    const auto at = [run](int bytes) {
        return reinterpret_cast<const std::uint32_t*>(reinterpret_cast<const char*>(run) + bytes);
    };
    const std::uint32_t* before = at(box.before[x]);
    const std::uint32_t* through = at(box.through[x]);
    float sums[planes];
#pragma unroll
    for (int plane = 0; plane < planes; ++plane) {
        sums[plane] = static_cast<float>(through[plane] - before[plane]);
        if (planes == 4 && plane < 3) sums[plane] *= static_cast<float>(1 << box.shift);
    }
    return mean_of(sums, box.reciprocal);
}

template <Layout layout>
__global__ void __launch_bounds__(most_threads)
    window_mean_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Box box,
                       const __grid_constant__ BandSums bands) {
    constexpr int planes = planes_of(layout);
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const int band = blockIdx.y * box.bands_per_block;
    const Point corner{coverage.left + static_cast<int>(blockIdx.x) * box.tile_width,
                       coverage.top + bands.top_of(band)};
    const int bottom = min(coverage.top + bands.top_of(band + box.bands_per_block), coverage.bottom);
    const int right = min(corner.x + box.tile_width, coverage.right);
    const int x = corner.x + run_length * threadIdx.x;
    const bool has_columns = x < right + box.lead + box.window.width - 1;
    const ImageView source = job.source;
    const QuadReader<layout> readers[] = {{source, x - box.reach.x, box.border},
                                          {source, x + 4 - box.reach.x, box.border}};
    const int written_x = x - 4 * static_cast<int>(threadIdx.x % 2);
    const QuadWriter<layout> writers[] = {{job, written_x}, {job, written_x + run_length}};
    std::uint32_t* const run = dynamic_shared<std::uint32_t>() + threadIdx.x * run_words(planes);
    await_earlier_kernels();
    if (!coverage.reaches(corner)) return;

    ColumnSums<layout> columns[quads_per_thread];
    if (has_columns) bands.total(band, band + bands.period_bands, (x - coverage.left) / 4, columns);
    Stored<layout> leaving[quads_per_thread] = {};
    Stored<layout> entering[quads_per_thread] = {};
    for (int y = corner.y; y < bottom; ++y) {
#pragma unroll
        for (int quad = 0; quad < quads_per_thread; ++quad) {
            columns[quad].add(entering[quad]);
            columns[quad].template add<-1>(leaving[quad]);
        }
        // The next row's pixels travel while this row is summed.
        if (has_columns && y + 1 < bottom) {
            const int above = border_index(y - box.reach.y, source.height, box.border);
            const int below = border_index(y - box.reach.y + box.window.height, source.height, box.border);
#pragma unroll
            for (int quad = 0; quad < quads_per_thread; ++quad) {
                leaving[quad] = readers[quad].load(source, above);
                entering[quad] = readers[quad].load(source, below);
            }
        }
        accumulate_row(columns, box.shift, run);
        if (x - run_length * static_cast<int>(threadIdx.x % warp_size) >= right) continue;
        Quad means[quads_per_thread] = {};
        if (x < right) {
#pragma unroll
            for (int index = 0; index < run_length; ++index)
                means[index / 4][index % 4] = window_mean<planes>(run, index, box);
        }
        // Two lanes write each run together, since half a sector costs the cache as much as a whole one.
        trade_with_neighbor(means[0].pixels, means[1].pixels);
#pragma unroll
        for (int quad = 0; quad < quads_per_thread; ++quad) {
            if (written_x + quad * run_length < right) writers[quad].store(y, means[quad]);
        }
    }
}

/// The bands in a window's height and the bands of a block, where there is room for `blocks` in that height.
/// With whole blocks to a window, the row that enters one leaves another at the same moment, and is read once.
/// That is given up only where it would leave much of the GPU idle.
std::pair<int, int> divide_window(int window_height, float blocks) {
    const int whole = std::clamp(static_cast<int>(blocks), 1, window_height / 2);
    const bool room_for_a_half = blocks >= whole + 0.5F && whole <= 5;
    return room_for_a_half ? std::pair{2 * whole + 1, 2} : std::pair{whole, 1};
}

void run_from_sums(Context& context, const WindowMean& op, Jobs jobs) {
    const Layout layout = layout_of(jobs);
    const int area = op.window.width * op.window.height;
    Box box{.window = op.window,
            .reach = {round_up(op.window.width / 2, 4), op.window.height / 2},
            .shift = area > static_cast<int>(UINT32_MAX / (255 * 255)) ? 2 : 0,
            .reciprocal = 1.0F / area,
            .border = op.border};
    box.lead = box.reach.x - op.window.width / 2;
    for (int x = 0; x < run_length; ++x) {
        box.before[x] = bytes_to_column(x + box.lead, planes_of(layout));
        box.through[x] = bytes_to_column(x + box.lead + op.window.width, planes_of(layout));
    }

    const int thread_bytes = run_words(planes_of(layout)) * sizeof(std::uint32_t);
    constexpr int static_bytes = 4 * warp_size * sizeof(std::uint32_t);
    const int thread_limit =
        std::min(most_threads, (context.shared_bytes_per_block() - static_bytes) / thread_bytes & -warp_size);
    const int halo = round_up(box.lead + op.window.width, run_length);
    const Size size = widest_coverage(jobs);
    const int tiles = divide_up(size.width, thread_limit * run_length - halo);
    box.tile_width = round_up(divide_up(size.width, tiles), run_length);
    const int threads = round_up((box.tile_width + halo) / run_length, warp_size);

    const auto kernel = with_layout(layout, [](auto chosen) { return &window_mean_kernel<chosen.value>; });
    const int resident = context.resident_blocks(kernel, threads, threads * thread_bytes) / (tiles * jobs.size());
    const float blocks = 1.0F * std::clamp(resident, 1, context.multiprocessors()) * op.window.height / size.height;
    const auto [period_bands, bands_per_block] = divide_window(op.window.height, blocks);
    box.bands_per_block = bands_per_block;
    BandSums bands{
        .period_rows = op.window.height, .period_bands = period_bands, .quads = (tiles * box.tile_width + halo) / 4};
    bands.bands = bands.bands_in(size.height) + bands.period_bands - 1;
    bands.table = static_cast<uint4*>(context.scratch(bands.bytes(jobs)));
    sum_bands(context, bands, jobs, box.reach, op.border);
    context.launch(kernel,
                   {dim3(tiles, divide_up(bands.bands_in(size.height), box.bands_per_block), jobs.size()),
                    dim3(threads), threads * thread_bytes},
                   batch_of(jobs), box, bands);
}

}  // namespace

void run(Context& context, const WindowMean& op, Jobs jobs) {
    // Sums read the frame twice. A low window is quicker as a convolution, which reads it once.
    const int highest_convolved = 65;
    const auto [width, height] = op.window;
    if (height > highest_convolved) return run_from_sums(context, op, jobs);
    if (std::max(width, height) <= 3) {
        const Kernel mean{width, height, std::vector(width * height, 1.0F / (width * height))};
        return convolve_small(context, {mean, op.border}, jobs);
    }
    run(context,
        Separable{
            .row = std::vector(width, 1.0F / width), .column = std::vector(height, 1.0F / height), .border = op.border},
        jobs);
}

}  // namespace filterdeck::gpu
