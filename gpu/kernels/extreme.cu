// Erosion and dilation, down the columns and then along the rows. Dilation is the erosion of the inverse.
#include "gpu/device/keys.cuh"
#include "gpu/device/window.cuh"

namespace filterdeck::gpu {
namespace {

template <int window_radius>
struct Nearest : Channelwise {
    static constexpr int radius = window_radius;
    static constexpr int rows = 4;
    Pixel inverse;

    template <class At>
    __device__ __forceinline__ static Keys least_of(At at) {
        Keys keys = at(0);
#pragma unroll
        for (int index = 1; index <= 2 * radius; ++index) keys = least(keys, at(index));
        return keys;
    }

    template <Layout layout>
    __device__ __forceinline__ Quad quad(const WindowRow<radius>* window) const {
        const auto column = [&](int x) { return least_of([&](int y) { return Keys::of(window[y][x] ^ inverse); }); };
        Quad result;
#pragma unroll
        for (int x = 0; x < 4; ++x) result[x] = least_of([&](int dx) { return column(x + dx); }).pixel() ^ inverse;
        return result;
    }
};

/// The least of four windows that start one apart, from what they all hold and the three items on either side.
__device__ __forceinline__ Quad four_windows(const Keys (&before)[3], Keys common, const Keys (&after)[3]) {
    const Keys two_before = least(before[1], before[2]);
    const Keys two_after = least(after[0], after[1]);
    return {least(least(before[0], two_before), common).pixel(), least(least(two_before, after[0]), common).pixel(),
            least(least(before[2], two_after), common).pixel(), least(least(two_after, after[2]), common).pixel()};
}

constexpr int rows_per_thread = 4;
constexpr int tile_quads = 64;  // Halo included.
constexpr int thread_rows = 4;
constexpr int tile_height = thread_rows * rows_per_thread;

__host__ __device__ int tile_width(int radius) {
    return 4 * tile_quads - 2 * round_up(radius, 4);
}

/// The least down the window of each of a quad's columns, for four rows.
template <Layout layout>
__device__ __forceinline__ void erode_columns(const ImageView& source, Point at, int radius, Pixel inverse,
                                              Quad (&columns)[4]) {
    Stored<layout> above[3];
    Stored<layout> below[3];
    load_quads(source, {at.x, at.y - radius}, Border::replicate, above);
    load_quads(source, {at.x, at.y + radius + 1}, Border::replicate, below);
    Keys common[4] = {Keys::of(~0U), Keys::of(~0U), Keys::of(~0U), Keys::of(~0U)};
#pragma unroll 2
    for (int y = at.y - radius + 3; y < at.y + radius; y += 2) {
        Stored<layout> pair[2];
        load_quads(source, {at.x, y}, Border::replicate, pair);
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            common[x] =
                least(least(common[x], Keys::of(expand(pair[0])[x] ^ inverse)), Keys::of(expand(pair[1])[x] ^ inverse));
        }
    }
#pragma unroll
    for (int x = 0; x < 4; ++x) {
        const auto keys = [&](const Stored<layout>& quad) { return Keys::of(expand(quad)[x] ^ inverse); };
        columns[x] = four_windows({keys(above[0]), keys(above[1]), keys(above[2])}, common[x],
                                  {keys(below[0]), keys(below[1]), keys(below[2])});
    }
}

template <Layout layout>
__global__ void __launch_bounds__(tile_quads* thread_rows)
    extreme_kernel(const __grid_constant__ Batch<> batch, int radius, Pixel inverse) {
    // By place in the quad, so that neighbouring threads use neighbouring banks.
    __shared__ Pixel tile[tile_height][4][tile_quads];
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point corner = coverage.corner({tile_width(radius), tile_height});
    await_earlier_kernels();
    if (!coverage.reaches(corner)) return;

    const int reach = round_up(radius, 4);
    const int top = threadIdx.y * rows_per_thread;
    const Point at{corner.x + 4 * static_cast<int>(threadIdx.x), corner.y + top};
    if (coverage.reaches({at.x - 2 * reach, at.y})) {
        Quad columns[4];
        erode_columns<layout>(job.source, {at.x - reach, at.y}, radius, inverse, columns);
#pragma unroll
        for (int index = 0; index < 4 * rows_per_thread; ++index)
            tile[top + index / 4][index % 4][threadIdx.x] = columns[index % 4][index / 4];
    }
    __syncthreads();
    if (4 * threadIdx.x >= tile_width(radius) || !coverage.reaches(at)) return;

    const auto keys = [&](int row, int dx) {
        const unsigned x = reach + dx;
        return Keys::of(tile[top + row][x % 4][threadIdx.x + x / 4]);
    };
    Keys common[rows_per_thread] = {Keys::of(~0U), Keys::of(~0U), Keys::of(~0U), Keys::of(~0U)};
    for (int dx = 3 - radius; dx < radius; dx += 2) {
#pragma unroll
        for (int row = 0; row < rows_per_thread; ++row)
            common[row] = least(least(common[row], keys(row, dx)), keys(row, dx + 1));
    }
    const QuadWriter<layout> writer(job, at.x);
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
        Quad quad = four_windows({keys(row, -radius), keys(row, 1 - radius), keys(row, 2 - radius)}, common[row],
                                 {keys(row, radius + 1), keys(row, radius + 2), keys(row, radius + 3)});
        for (Pixel& pixel : quad.pixels) pixel ^= inverse;
        writer.store(at.y + row, quad);
    }
}

}  // namespace

void run(Context& context, const Extreme& op, Jobs jobs) {
    const Pixel inverse = op.greatest ? ~0U : 0;
    if (op.radius == 0) return run(context, PixelProgram{}, jobs);
    if (op.radius == 1) return run_stencil(context, Nearest<1>{{}, inverse}, Border::replicate, jobs);
    if (op.radius == 2 && layout_of(jobs) == Layout::gray)
        return run_stencil_on<Layout::gray>(context, Nearest<2>{{}, inverse}, Border::replicate, jobs);
    const auto kernel = with_layout(layout_of(jobs), [](auto layout) { return &extreme_kernel<layout.value>; });
    context.launch(kernel, {grid_over(jobs, {tile_width(op.radius), tile_height}), dim3(tile_quads, thread_rows)},
                   batch_of(jobs), op.radius, inverse);
}

}  // namespace filterdeck::gpu
