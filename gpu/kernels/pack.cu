#include "core/pixel/yuv.hpp"
#include "gpu/device/access.cuh"
#include "gpu/device/samples.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int rows = 2;
using Grid = QuadGrid<rows>;
using Colors = Rgba[rows][4];

struct Encoding {
    FrameSamples frame;
    ColorMatrix matrix;
    float greatest_code;
    bool over_black;

    /// A component's code, in the low bits of a word.
    __device__ __forceinline__ std::uint32_t code(int component, Rgb color) const {
        return __float_as_uint(clamp_to(matrix.channel(component, color), 0, greatest_code) + no_fraction);
    }
};

/// The mean colour of the pixels that share the chroma of (x, y).
__device__ __forceinline__ Rgb chroma_mean(const Colors& colors, int x, int y, bool across, bool down) {
    const auto along_row = [&](int row) {
        return across ? mix(colors[row][x & 2].color, colors[row][x | 1].color, 0.5F) : colors[row][x].color;
    };
    return down ? mix(along_row(0), along_row(1), 0.5F) : along_row(y);
}

__device__ __forceinline__ void encode_words(const Encoding& encoding, Point at, const Colors& colors) {
#pragma unroll
    for (int y = 0; y < rows; ++y) {
        const auto luma = [&](int x) { return encoding.code(0, colors[y][x].color); };
        encoding.frame.luma_word({at.x, at.y + y}) = join_bytes(luma(0), luma(1), luma(2), luma(3));
    }
    const Rgb left = chroma_mean(colors, 0, 0, true, true);
    const Rgb right = chroma_mean(colors, 2, 0, true, true);
    encoding.frame.store_chroma_word(at, join_bytes(encoding.code(1, left), encoding.code(2, left),
                                                    encoding.code(1, right), encoding.code(2, right)));
}

__device__ __forceinline__ void encode_samples(const Encoding& encoding, Point at, const Colors& colors) {
    const FrameSamples& frame = encoding.frame;
    const auto& [first, second, third, alpha] = frame.components;
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        const int x = index % 4;
        const int y = index / 4;
        if (((x & frame.chroma_shift_x) | (y & frame.chroma_shift_y)) == 0) {
            const Rgb mean = chroma_mean(colors, x, y, frame.chroma_shift_x, frame.chroma_shift_y);
            const Point chroma{(at.x + x) >> frame.chroma_shift_x, (at.y + y) >> frame.chroma_shift_y};
            second.store(chroma.x, chroma.y, encoding.code(1, mean));
            third.store(chroma.x, chroma.y, encoding.code(2, mean));
        }
        // Last, since a grey frame's three components are one sample.
        first.store(at.x + x, at.y + y, encoding.code(0, colors[y][x].color));
        alpha.store(at.x + x, at.y + y, frame.has_alpha ? byte_of_level(colors[y][x].alpha) : 255);
    }
}

__global__ void __launch_bounds__(Grid::threads)
    pack_kernel(const __grid_constant__ ImageView source, const __grid_constant__ Encoding encoding) {
    const Point at = Grid::position();
    const Size size = encoding.frame.components[0].size;
    await_earlier_kernels();
    if (at.x >= size.width || at.y >= size.height) return;

    Stored<Layout::rgba> quads[rows];
    load_quads(source, at, Border::replicate, quads);
    Colors colors;
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        Rgba& value = colors[index / 4][index % 4];
        value = to_rgba(quads[index / 4].words[index % 4]);
        if (encoding.over_black) value.color = mix({}, value.color, value.alpha * (1.0F / 255));
    }
    if (encoding.frame.moves_words(at, rows)) {
        encode_words(encoding, at, colors);
    } else {
        encode_samples(encoding, at, colors);
    }
}

}  // namespace

void pack(Context& context, ImageView source, const Frame& frame) {
    const FormatInfo& format = describe(frame.format);
    const Encoding encoding{FrameSamples(frame), encoding_matrix(frame.format, frame.color),
                            static_cast<float>((1 << format.bits) - 1),
                            source.layout == Layout::rgba && !format.has_alpha};
    context.launch(pack_kernel, Grid::shape(frame.size), source, encoding);
}

}  // namespace filterdeck::gpu
