#include <cmath>
#include <numbers>

#include "gpu/device/tile.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int tile_width = 64;
constexpr int tile_height = 16;
constexpr int rows_per_thread = 4;
constexpr int threads = tile_width * tile_height / rows_per_thread;

struct Disc {
    int radius;
    float space_falloff;  // log2 of the weight at a distance of 1.
    float color_scale;    // log2 of the weight is minus the square of the colour distance times this.
    int half_widths[2 * Bilateral::max_radius + 1];

    __host__ __device__ int reach() const { return round_up(radius, 4); }
    __host__ __device__ int tile_quads() const { return (tile_width + 2 * reach()) / 4; }
};

__device__ __forceinline__ float fast_exp2(float value) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}

template <Layout layout>
__device__ __forceinline__ float color_distance(Pixel a, Pixel b, float scale) {
    constexpr Pixel colors = layout == Layout::gray ? 0xff : layout == Layout::rgba ? ~alpha_bits : ~0U;
    const float shifted = __uint_as_float(__vsadu4(a & colors, b & colors) + __float_as_uint(no_fraction));
    return fmaf(shifted, scale, -no_fraction * scale);
}

template <Layout layout>
__global__ void __launch_bounds__(threads)
    bilateral_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Disc disc) {
    constexpr int colors = layout == Layout::gray ? 1 : 3;
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point corner = coverage.corner({tile_width, tile_height});
    await_earlier_kernels();
    if (!coverage.reaches(corner)) return;

    load_tile(job.source, Border::replicate, {corner.x - disc.reach(), corner.y - disc.radius}, disc.tile_quads(),
              tile_height + 2 * disc.radius, dynamic_shared<Stored<layout>>());
    const int pitch = disc.tile_quads() * sizeof(Stored<layout>);
    const int x = threadIdx.x % tile_width;
    const int top = threadIdx.x / tile_width * rows_per_thread;
    const auto neighbor = [&](int dx, int y) {
        return load_pixel<layout>(dynamic_shared<std::uint8_t>() + (top + disc.radius + y) * pitch,
                                  x + disc.reach() + dx);
    };

    Pixel centers[rows_per_thread];
#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) centers[row] = neighbor(0, row);
    float sums[rows_per_thread][colors] = {};
    float totals[rows_per_thread] = {};
    for (int dy = -disc.radius; dy <= disc.radius; ++dy) {
        const int half_width = disc.half_widths[dy + disc.radius];
#pragma unroll 2
        for (int dx = -half_width; dx <= half_width; ++dx) {
            // Weights of about 2^100 lift channels that are read as denormals into the normal range.
            const float spatial = 100 + disc.space_falloff * static_cast<float>(dx * dx + dy * dy);
#pragma unroll
            for (int row = 0; row < rows_per_thread; ++row) {
                const Pixel pixel = neighbor(dx, row + dy);
                const float distance = color_distance<layout>(pixel, centers[row], disc.color_scale);
                float weight = fast_exp2(fmaf(distance, -distance, spatial));
                if (layout == Layout::rgba) weight *= float_channel(pixel, 3);
                totals[row] += weight;
#pragma unroll
                for (int color = 0; color < colors; ++color)
                    sums[row][color] += weight * __uint_as_float(channel_of(pixel, color));
            }
        }
    }

#pragma unroll
    for (int row = 0; row < rows_per_thread; ++row) {
        const Point at{corner.x + x, corner.y + top + row};
        if (at.x < job.origin.x || !coverage.reaches(at)) return;
        const float scale = __fdividef(0x1p49F / 255, totals[row] * 0x1p-100F);
        std::uint32_t bytes[colors];
#pragma unroll
        for (int color = 0; color < colors; ++color) bytes[color] = byte_of_unit(sums[row][color] * scale);
        store_pixel<layout>(job.target.row(at.y - job.origin.y), at.x - job.origin.x,
                            with_alpha_of(pixel_of(bytes), centers[row]));
    }
}

}  // namespace

void run(Context& context, const Bilateral& op, Jobs jobs) {
    const auto falloff = [](float sigma) { return -0.5F * std::numbers::log2e_v<float> / (sigma * sigma); };
    Disc disc{op.radius, falloff(op.sigma_space), std::sqrt(-falloff(op.sigma_color)), {}};
    for (int dy = -op.radius; dy <= op.radius; ++dy) {
        disc.half_widths[dy + op.radius] = static_cast<int>(std::sqrt(op.radius * op.radius - dy * dy));
    }
    const Layout layout = layout_of(jobs);
    const auto kernel = with_layout(layout, [](auto chosen) { return &bilateral_kernel<chosen.value>; });
    context.launch(kernel,
                   {grid_over(jobs, {tile_width, tile_height}), threads,
                    tile_bytes(layout, disc.tile_quads(), tile_height + 2 * op.radius)},
                   batch_of(jobs), disc);
}

}  // namespace filterdeck::gpu
