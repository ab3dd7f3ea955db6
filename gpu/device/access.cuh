#pragma once

#include "core/border.hpp"
#include "gpu/device/launch.cuh"
#include "gpu/device/pixel.cuh"

// Reading and writing images. Borders, pitch, alignment and layouts are handled here and in tile.cuh alone.
namespace filterdeck::gpu {

template <Layout layout>
__device__ __forceinline__ Pixel load_pixel(const std::uint8_t* row, int x) {
    if constexpr (layout == Layout::gray) {
        return __byte_perm(row[x], ~0U, 0x4000);
    } else if constexpr (layout == Layout::rgb) {
        return join_bytes(row[3 * x], row[3 * x + 1], row[3 * x + 2], 255);
    } else {
        return reinterpret_cast<const Pixel*>(row)[x];
    }
}

template <Layout layout>
__device__ __forceinline__ void store_pixel(std::uint8_t* row, int x, Pixel pixel) {
    constexpr int bytes = bytes_per_pixel(layout);
    if constexpr (bytes == 4) {
        reinterpret_cast<Pixel*>(row)[x] = pixel;
    } else {
        for (int byte = 0; byte < bytes; ++byte) row[bytes * x + byte] = pixel >> (8 * byte);
    }
}

/// Pixels `x` and `x + 1` of a row, which must have a further pixel on either side. Alpha is left unset for rgb.
template <Layout layout>
__device__ __forceinline__ void load_pair(const std::uint8_t* row, int x, Pixel* pair) {
    if constexpr (layout == Layout::rgb) {
        // Two or three words in place of six bytes.
        const std::uint8_t* first = row + 3 * x;
        const unsigned offset = reinterpret_cast<std::uintptr_t>(first) % 4;
        const auto* words = reinterpret_cast<const std::uint32_t*>(first - offset);
        const std::uint32_t middle = words[1];
        const std::uint32_t low = __funnelshift_r(words[0], middle, 8 * offset);
        const std::uint32_t high = __funnelshift_r(middle, offset == 3 ? words[2] : 0, 8 * offset);
        pair[0] = low;
        pair[1] = __byte_perm(low, high, 0x0543);
    } else {
        pair[0] = load_pixel<layout>(row, x);
        pair[1] = load_pixel<layout>(row, x + 1);
    }
}

/// The pixel at indices that border_index gave.
template <Layout layout>
__device__ __forceinline__ Pixel load_indexed(const ImageView& view, int column, int line) {
    return (column | line) < 0 ? constant_border<layout> : load_pixel<layout>(view.row(line), column);
}

/// Whether the quad at `x` lies inside each row and can be moved in whole words.
template <Layout layout>
__device__ __forceinline__ bool is_whole_quad(const ImageView& view, int x) {
    const auto address = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(view.data));
    return x >= 0 && x + 4 <= view.width &&
           ((address + x * bytes_per_pixel(layout)) | view.pitch) % alignof(Stored<layout>) == 0;
}

template <Layout layout>
__device__ __forceinline__ Stored<layout>& quad_at(std::uint8_t* row, int x) {
    return *reinterpret_cast<Stored<layout>*>(row + x * bytes_per_pixel(layout));
}

template <Layout layout, int rows, int columns>
__device__ __forceinline__ void load_crossings(const ImageView& view, const int (&xs)[columns], const int (&ys)[rows],
                                               Pixel (&pixels)[rows][columns]) {
#pragma unroll
    for (int y = 0; y < rows; ++y) {
#pragma unroll
        for (int x = 0; x < columns; ++x) pixels[y][x] = load_indexed<layout>(view, xs[x], ys[y]);
    }
}

/// Reads any rectangle pixel by pixel. The indices come first so that all the loads are in flight together.
template <Layout layout, int rows, int columns>
__device__ __forceinline__ void gather(const ImageView& view, Point corner, Border border,
                                       Pixel (&pixels)[rows][columns]) {
    int xs[columns];
    int ys[rows];
#pragma unroll
    for (int x = 0; x < columns; ++x) xs[x] = border_index(corner.x + x, view.width, border);
#pragma unroll
    for (int y = 0; y < rows; ++y) ys[y] = border_index(corner.y + y, view.height, border);
    load_crossings<layout>(view, xs, ys, pixels);
}

/// Reads the quads at `corner` and below it, anywhere in or out of the image.
template <Layout layout, int rows>
__device__ __forceinline__ void load_quads(const ImageView& view, Point corner, Border border,
                                           Stored<layout> (&quads)[rows]) {
    if (is_whole_quad<layout>(view, corner.x) && corner.y >= 0 && corner.y + rows <= view.height) {
#pragma unroll
        for (int y = 0; y < rows; ++y) quads[y] = quad_at<layout>(view.row(corner.y + y), corner.x);
        return;
    }
    Pixel pixels[rows][4];
    gather<layout>(view, corner, border, pixels);
#pragma unroll
    for (int y = 0; y < rows; ++y)
        quads[y] = compress<layout>({pixels[y][0], pixels[y][1], pixels[y][2], pixels[y][3]});
}

template <Layout layout>
__device__ __forceinline__ Stored<layout> load_quad(const ImageView& view, Point at, Border border) {
    Stored<layout> quad[1];
    load_quads(view, at, border, quad);
    return quad[0];
}

/// Reads quads down one column, anywhere in or out of the image. For kernels in which the same threads stay at an
/// edge throughout: it resolves the columns once.
template <Layout layout>
class QuadReader {
public:
    __device__ QuadReader(const ImageView& view, int x, Border border) : whole_(is_whole_quad<layout>(view, x)) {
        columns_[0] = x;
        if (whole_) return;
#pragma unroll
        for (int index = 0; index < 4; ++index) columns_[index] = border_index(x + index, view.width, border);
    }

    /// `line` is what border_index gave for the row.
    __device__ __forceinline__ Stored<layout> load(const ImageView& view, int line) const {
        if (whole_ && line >= 0) return quad_at<layout>(view.row(line), columns_[0]);
        Quad quad;
#pragma unroll
        for (int index = 0; index < 4; ++index) quad[index] = load_indexed<layout>(view, columns_[index], line);
        return compress<layout>(quad);
    }

    /// Reads the first `count` of some rows from `top` down.
    template <int rows>
    __device__ __forceinline__ void load(const ImageView& view, int top, int count, Border border,
                                         Stored<layout> (&quads)[rows]) const {
        if (whole_ && top >= 0 && top + count <= view.height) {
#pragma unroll
            for (int row = 0; row < rows; ++row) {
                if (row < count) quads[row] = quad_at<layout>(view.row(top + row), columns_[0]);
            }
            return;
        }
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            if (row < count) quads[row] = load(view, border_index(top + row, view.height, border));
        }
    }

private:
    bool whole_;
    int columns_[4] = {};
};

/// Writes quads down one column of a result, of which the image holds the part from `origin`.
template <Layout layout>
class QuadWriter {
public:
    __device__ QuadWriter(const ImageView& view, int x, Point origin = {})
        : view_(view), x_(x - origin.x), top_(origin.y), whole_(is_whole_quad<layout>(view, x_)) {}
    __device__ QuadWriter(const Job& job, int x) : QuadWriter(job.target, x, job.origin) {}

    __device__ __forceinline__ void store(int y, const Quad& quad) const {
        if (static_cast<unsigned>(y - top_) >= static_cast<unsigned>(view_.height)) return;
        std::uint8_t* row = view_.row(y - top_);
        if (whole_) {
            quad_at<layout>(row, x_) = compress<layout>(quad);
            return;
        }
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            if (static_cast<unsigned>(x_ + x) < static_cast<unsigned>(view_.width))
                store_pixel<layout>(row, x_ + x, quad[x]);
        }
    }

    template <int rows>
    __device__ __forceinline__ void store(int y, const Quad (&quads)[rows]) const {
        if (whole_ && y >= top_ && y - top_ + rows <= view_.height) {
            std::uint8_t* to = view_.row(y - top_);
#pragma unroll
            for (int row = 0; row < rows; ++row, to += view_.pitch)
                quad_at<layout>(to, x_) = compress<layout>(quads[row]);
            return;
        }
#pragma unroll
        for (int row = 0; row < rows; ++row) store(y + row, quads[row]);
    }

private:
    ImageView view_;
    int x_;
    int top_;
    bool whole_;
};

/// The even lane of each pair gives its `second` for the odd lane's `first`.
template <int count>
__device__ __forceinline__ void trade_with_neighbor(Pixel (&first)[count], Pixel (&second)[count]) {
    const bool odd = threadIdx.x % 2;
#pragma unroll
    for (int index = 0; index < count; ++index) {
        const Pixel received = __shfl_xor_sync(all_lanes, odd ? first[index] : second[index], 1);
        first[index] = odd ? received : first[index];
        second[index] = odd ? second[index] : received;
    }
}

// The same for kernels whose images differ in layout, and which wait for memory whatever they do.

__device__ __forceinline__ Pixel load_any_pixel(const ImageView& view, Point at) {
    return with_layout(view.layout, [&](auto layout) { return load_pixel<layout.value>(view.row(at.y), at.x); });
}

template <int rows>
__device__ __forceinline__ void load_any_quads(const ImageView& view, Point corner, Quad (&quads)[rows]) {
    const auto load = [&](auto layout) {
        Stored<layout.value> stored[rows];
        load_quads(view, corner, Border::replicate, stored);
#pragma unroll
        for (int y = 0; y < rows; ++y) quads[y] = expand(stored[y]);
    };
    with_layout(view.layout == Layout::rgbx ? Layout::rgba : view.layout, load);
}

template <int rows>
__device__ __forceinline__ void store_any_quads(const Job& job, Point corner, Quad (&quads)[rows]) {
    const bool opaque = job.target.layout == Layout::rgbx;
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) quads[index / 4][index % 4] |= opaque ? alpha_bits : 0;
    with_layout(opaque ? Layout::rgba : job.target.layout,
                [&](auto layout) { QuadWriter<layout.value>(job, corner.x).store(corner.y, quads); });
}

}  // namespace filterdeck::gpu
