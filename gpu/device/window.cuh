#pragma once

#include "gpu/device/access.cuh"

// Ops whose neighbourhood is small enough for registers.
namespace filterdeck::gpu {

/// What a thread's quads need: the pixels within `radius` of them.
template <int radius>
using WindowRow = Pixel[4 + 2 * radius];

template <int radius, int rows>
using Window = WindowRow<radius>[rows + 2 * radius];

/// A grey window holds bare levels, which arithmetic takes as they are.
template <Layout layout, int radius, int rows>
__device__ __forceinline__ void load_window(const ImageView& view, Point at, Border border,
                                            Window<radius, rows>& window) {
    constexpr bool gray = layout == Layout::gray;
    constexpr int height = rows + 2 * radius;
    const Point corner{at.x - radius, at.y - radius};
    const bool inside =
        (corner.x | corner.y) >= 0 && at.x + 4 + radius <= view.width && at.y + rows + radius <= view.height;

    // The quads stay as they are stored until they are used, which takes fewer registers.
    Stored<layout> middles[height];
    const auto load_row = [&](int y, std::uint8_t* row, int left, auto column_of) {
        const auto beside = [&](int x) { return gray ? row[column_of(x)] : load_pixel<layout>(row, column_of(x)); };
        middles[y] = quad_at<layout>(row, left);
#pragma unroll
        for (int x = 0; x < radius; ++x) {
            window[y][x] = beside(left - radius + x);
            window[y][radius + 4 + x] = beside(left + 4 + x);
        }
    };
    if (!is_whole_quad<layout>(view, at.x) || (!inside && border != Border::replicate)) {
        gather<layout>(view, corner, border, window);
#pragma unroll
        for (int y = 0; y < height; ++y) {
            const Pixel* middle = window[y] + radius;
            middles[y] = compress<layout>({middle[0], middle[1], middle[2], middle[3]});
            for (Pixel& pixel : window[y]) pixel &= gray ? 0xff : ~0U;
        }
    } else if (__all_sync(__activemask(), inside)) {
        std::uint8_t* row = view.row(corner.y) + at.x * bytes_per_pixel(layout);
#pragma unroll
        for (int y = 0; y < height; ++y, row += view.pitch) load_row(y, row, 0, [](int x) { return x; });
    } else {
        // With the usual border a whole warp takes one path, so that at an edge it waits for memory only once.
#pragma unroll
        for (int y = 0; y < height; ++y) {
            load_row(y, view.row(min(max(corner.y + y, 0), view.height - 1)), at.x,
                     [&](int x) { return min(max(x, 0), view.width - 1); });
        }
    }
#pragma unroll
    for (int index = 0; index < 4 * height; ++index) {
        const Stored<layout>& middle = middles[index / 4];
        window[index / 4][radius + index % 4] =
            gray ? channel_of(middle.words[0], index % 4) : expand(middle)[index % 4];
    }
}

/// The base of a stencil that does the same to each of four channels, at the cost of one.
struct Channelwise {};

/// Grey rows are short, so a thread takes more of them.
template <Layout layout, class Stencil>
inline constexpr int rows_per_window = layout != Layout::gray ? Stencil::rows
                                       : Stencil::rows == 1   ? 4
                                                              : 2 * Stencil::rows;

/// Left to itself, the compiler gives a grey kernel the many registers that only its rare gathering wants.
template <Layout layout, class Stencil>
inline constexpr int least_resident_blocks = layout == Layout::gray && Stencil::radius == 1 ? 10 : 0;

/// Filters four strips of a grey window at once, as the channels of one.
template <int rows, class Stencil>
__device__ __forceinline__ void filter_as_channels(const Stencil& stencil, const Window<Stencil::radius, rows>& gray,
                                                   Quad (&results)[rows]) {
    constexpr int strip = rows / 4;
    Window<Stencil::radius, strip> window;
#pragma unroll
    for (int y = 0; y < strip + 2 * Stencil::radius; ++y) {
#pragma unroll
        for (int x = 0; x < 4 + 2 * Stencil::radius; ++x)
            window[y][x] = join_bytes(gray[y][x], gray[y + strip][x], gray[y + 2 * strip][x], gray[y + 3 * strip][x]);
    }
#pragma unroll
    for (int y = 0; y < strip; ++y) {
        const Quad quad = stencil.template quad<Layout::rgba>(window + y);
#pragma unroll
        for (int index = 0; index < 16; ++index)
            results[y + index / 4 * strip][index % 4] = channel_of(quad[index % 4], index / 4);
    }
}

/// `Stencil` has a `radius`, the `rows` that a thread takes, and `quad<layout>(rows)` for the window's rows from the
/// top one of a result.
template <Layout layout, class Stencil>
__global__ void __launch_bounds__(QuadGrid<1>::threads, least_resident_blocks<layout, Stencil>)
    window_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Stencil stencil, Border border) {
    constexpr int rows = rows_per_window<layout, Stencil>;
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point at = QuadGrid<rows>::position(coverage);
    await_earlier_kernels();
    if (!coverage.reaches(at)) return;

    Window<Stencil::radius, rows> window;
    load_window<layout, Stencil::radius, rows>(job.source, at, border, window);
    const QuadWriter<layout> writer(job, at.x);
    if constexpr (layout == Layout::gray) {
        Quad results[rows];
        if constexpr (std::is_base_of_v<Channelwise, Stencil>) {
            filter_as_channels(stencil, window, results);
        } else {
#pragma unroll
            for (int row = 0; row < rows; ++row) results[row] = stencil.template quad<layout>(window + row);
        }
        writer.store(at.y, results);
    } else {
#pragma unroll
        for (int row = 0; row < rows; ++row) writer.store(at.y + row, stencil.template quad<layout>(window + row));
    }
}

template <Layout layout, class Stencil>
void run_stencil_on(Context& context, const Stencil& stencil, Border border, Jobs jobs) {
    context.launch(window_kernel<layout, Stencil>, QuadGrid<rows_per_window<layout, Stencil>>::shape(jobs),
                   batch_of(jobs), stencil, border);
}

template <class Stencil>
void run_stencil(Context& context, const Stencil& stencil, Border border, Jobs jobs) {
    with_layout(layout_of(jobs), [&](auto layout) { run_stencil_on<layout.value>(context, stencil, border, jobs); });
}

}  // namespace filterdeck::gpu
