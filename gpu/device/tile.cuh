#pragma once

#include <cuda_pipeline_primitives.h>

#include <climits>

#include "gpu/device/access.cuh"

namespace filterdeck::gpu {

/// Copies rows of an image, border included, to shared memory without passing through registers.
/// Each thread of a one-dimensional block keeps to one column of quads, so there must be no more quads than threads.
template <Layout layout>
class TileLoader {
public:
    __device__ TileLoader(const ImageView& view, Border border, int left, int quads, int tile_pitch)
        : view_(view), border_(border), left_(left), tile_pitch_(tile_pitch) {
        const int inside_left = max(left, 0);
        const int whole =
            is_whole_quad<layout>(view, inside_left) ? (min(left + 4 * quads, view.width) - inside_left) / 4 : 0;
        whole_start_ = whole > 0 ? inside_left - left : 0;
        whole_width_ = 4 * max(whole, 0);
        fringe_ = 4 * quads - whole_width_;

        const int row = quotient(threadIdx.x, max(whole, 1));
        const int column = threadIdx.x - row * whole;
        row_step_ = quotient(blockDim.x, max(whole, 1));
        first_row_ = whole > 0 && row < row_step_ ? row : INT_MAX;
        from_ = view.data + (inside_left + 4 * column) * bytes_per_pixel(layout);
        to_ = whole_start_ / 4 + column;
    }

    /// Starts copying `rows` rows from `top`. They have arrived after await_tile().
    __device__ __forceinline__ void start(int top, int rows, Stored<layout>* tile) const {
        if (top >= 0 && top + rows <= view_.height) {
            copy_quads(rows, tile, [top](int row) {
                __builtin_assume(top + row >= 0);
                return top + row;
            });
        } else {
            copy_quads(rows, tile, [&](int row) { return border_index(top + row, view_.height, border_); });
        }
        if (fringe_ > 0) copy_fringe(top, rows, tile);
        __pipeline_commit();
    }

private:
    /// Exact for numbers as small as a tile's, in a fifth of the instructions of an integer division.
    __device__ static int quotient(int dividend, int divisor) { return __fdividef(dividend + 0.5F, divisor); }

    template <class LineOf>
    __device__ __forceinline__ void copy_quads(int rows, Stored<layout>* tile, LineOf line_of) const {
        constexpr int piece = alignof(Stored<layout>);
        constexpr Pixel black = constant_border<layout>;
#pragma unroll 1
        for (int row = first_row_; row < rows; row += row_step_) {
            Stored<layout>& quad = tile[row * tile_pitch_ + to_];
            const int line = line_of(row);
            if (line < 0) {
                quad = compress<layout>({black, black, black, black});
                continue;
            }
            const std::uint8_t* from = from_ + static_cast<std::ptrdiff_t>(line) * view_.pitch;
#pragma unroll
            for (int byte = 0; byte < sizeof quad; byte += piece) {
                __pipeline_memcpy_async(reinterpret_cast<std::uint8_t*>(&quad) + byte, from + byte, piece);
            }
        }
    }

    /// The pixels on either side of the whole quads, shared among all threads so that an edge tile is hardly slower.
    __device__ __forceinline__ void copy_fringe(int top, int rows, Stored<layout>* tile) const {
#pragma unroll 1
        for (int index = threadIdx.x; index < rows * fringe_; index += blockDim.x) {
            const int row = quotient(index, fringe_);
            const int in_fringe = index - row * fringe_;
            const int x = in_fringe < whole_start_ ? in_fringe : in_fringe + whole_width_;
            const int column = border_index(left_ + x, view_.width, border_);
            const int line = border_index(top + row, view_.height, border_);
            auto* const to = reinterpret_cast<std::uint8_t*>(tile + row * tile_pitch_);
            if (bytes_per_pixel(layout) == 4 && (column | line) >= 0) {
                __pipeline_memcpy_async(to + 4 * x, view_.row(line) + 4 * column, 4);
            } else {
                store_pixel<layout>(to, x, load_indexed<layout>(view_, column, line));
            }
        }
    }

    const ImageView view_;
    Border border_;
    int left_;
    int tile_pitch_;
    int whole_start_;  // These three are in pixels.
    int whole_width_;
    int fringe_;
    int first_row_;
    int row_step_;
    const std::uint8_t* from_;
    int to_;
};

/// Waits until all of the block's tiles have arrived but the `later` newest, of which there is at most one.
__device__ __forceinline__ void await_tile(int later = 0) {
    if (later <= 0) __pipeline_wait_prior(0);
    if (later > 0) __pipeline_wait_prior(1);
    __syncthreads();
}

/// Starts copying a table of weights to shared memory, as part of the next tile. Read from global memory they would
/// hit the cache, and still wait behind all the pixels that are on their way.
__device__ __forceinline__ void stage_table(const uint4* table, int count, uint4* staged) {
#pragma unroll 1
    for (int index = threadIdx.x; index < count; index += blockDim.x)
        __pipeline_memcpy_async(staged + index, table + index, sizeof(uint4));
}

/// Copies a whole tile and waits for it.
template <Layout layout>
__device__ __forceinline__ void load_tile(const ImageView& view, Border border, Point corner, int quads, int rows,
                                          Stored<layout>* tile) {
    TileLoader<layout>(view, border, corner.x, quads, quads).start(corner.y, rows, tile);
    await_tile();
}

inline int tile_bytes(Layout layout, int quads, int rows) {
    return 4 * bytes_per_pixel(layout) * quads * rows;
}

}  // namespace filterdeck::gpu
