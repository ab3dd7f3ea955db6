#include "core/pixel/tone_map.hpp"
#include "core/pixel/yuv.hpp"
#include "gpu/device/access.cuh"
#include "gpu/device/program.cuh"
#include "gpu/device/samples.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int rows = 2;
using Grid = QuadGrid<rows>;

struct Decoding {
    FrameSamples frame;
    ColorMatrix matrix;
    Transfer transfer;
};

__device__ __forceinline__ void decode_words(const Decoding& decoding, Point at, Quad (&quads)[rows]) {
    const std::uint32_t lumas[] = {decoding.frame.luma_word(at), decoding.frame.luma_word({at.x, at.y + 1})};
    const std::uint32_t chroma = decoding.frame.load_chroma_word(at);
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        const int x = index % 4;
        const Rgb yuv{float_channel(lumas[index / 4], x), float_channel(chroma, x & 2), float_channel(chroma, x | 1)};
        quads[index / 4][x] = to_pixel(decoding.matrix(yuv));
    }
}

__device__ __forceinline__ void decode_samples(const Decoding& decoding, Point at, Quad (&quads)[rows]) {
    const FrameSamples& frame = decoding.frame;
    const auto& [first, second, third, alpha] = frame.components;
    Rgba values[4 * rows];
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        const Point pixel{at.x + index % 4, at.y + index / 4};
        const Point chroma{pixel.x >> frame.chroma_shift_x, pixel.y >> frame.chroma_shift_y};
        values[index].color = decoding.matrix({static_cast<float>(first.load(pixel.x, pixel.y)),
                                               static_cast<float>(second.load(chroma.x, chroma.y)),
                                               static_cast<float>(third.load(chroma.x, chroma.y))});
        if (frame.has_alpha) values[index].alpha = alpha.load(pixel.x, pixel.y);
    }
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        if (decoding.transfer != Transfer::sdr) values[index].color = tone_map(values[index].color, decoding.transfer);
        quads[index / 4][index % 4] = to_pixel(values[index]);
    }
}

__global__ void __launch_bounds__(Grid::threads)
    unpack_kernel(const __grid_constant__ Decoding decoding, const __grid_constant__ Program program,
                  const __grid_constant__ ImageView target) {
    const Point at = Grid::position();
    await_earlier_kernels();
    if (at.x >= target.width || at.y >= target.height) return;
    Quad quads[rows];
    if (decoding.transfer == Transfer::sdr && decoding.frame.moves_words(at, rows)) {
        decode_words(decoding, at, quads);
    } else {
        decode_samples(decoding, at, quads);
    }
    program(quads);
    QuadWriter<Layout::rgba>(target, at.x).store(at.y, quads);
}

}  // namespace

void unpack(Context& context, const Frame& frame, const PixelProgram& program, ImageView target) {
    Steps steps = program.steps;
    const Decoding decoding{FrameSamples(frame), decoding_matrix(frame.format, frame.color), frame.color.transfer};
    context.launch(unpack_kernel, Grid::shape(target.size()), decoding, Program(steps), target);
    if (steps.empty()) return;
    // Each thread of a per-pixel program reads just the pixels that it writes.
    const Job in_place{target, target};
    run(context, PixelProgram{{steps.begin(), steps.end()}}, {&in_place, 1});
}

}  // namespace filterdeck::gpu
