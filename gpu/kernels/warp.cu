// Affine and perspective warps through texture objects. The texture units interpolate opaque `linear` themselves.
#include "gpu/device/sampler.cuh"
#include "gpu/weights/resample_taps.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int patch_width = 8;
constexpr int patch_height = 8;
constexpr int tile_width = 32;
constexpr int threads = tile_width * patch_height;

__host__ __device__ constexpr int thread_rows(Layout layout) {
    return layout == Layout::gray ? 8 : 4;
}

struct Map {
    float matrix[3][3];
    Border border;
};

__device__ __forceinline__ float fast_reciprocal(float value) {
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}

/// Reflecting a position is the same as reflecting the pixels on either side of it.
__device__ __forceinline__ float reflect(float position, int length) {
    const float period = max(2 * length - 2, 1);
    return fabsf(position - period * rintf(__fdividef(position, period)));
}

struct HardwareLinear {
    template <Layout>
    __device__ __forceinline__ static Pixel sample(const TexturedJob& item, const Map& map, float x, float y) {
        const ImageView& source = item.job.source;
        if (map.border == Border::reflect) x = reflect(x, source.width), y = reflect(y, source.height);
        x += 0.5F;
        y += 0.5F;
        if (map.border == Border::wrap) x = __fdividef(x, source.width), y = __fdividef(y, source.height);
        return fetch_bilinear(item.texture, x, y);
    }
};

struct Nearest {
    template <Layout layout>
    __device__ __forceinline__ static Pixel sample(const TexturedJob& item, const Map& map, float x, float y) {
        const ImageView& source = item.job.source;
        Pixel texel[1][1];
        fetch_texels<layout>(item, {border_index(__float2int_rd(x + 0.5F), source.width, map.border)},
                             {border_index(__float2int_rd(y + 0.5F), source.height, map.border)}, texel);
        return texel[0][0];
    }
};

/// Interpolates from `taps` by `taps` pixels. Plain loads bring that many faster than textures would.
template <int taps>
struct Interpolated {
    __device__ __forceinline__ static int locate(float position, float (&weights)[taps]) {
        constexpr float farthest = 1 << 30;
        position = clamp_to(position, -farthest, farthest);
        const float first = floorf(position) - (taps / 2 - 1);
#pragma unroll
        for (int tap = 0; tap < taps; ++tap) {
            const float past = position - first;
            weights[tap] = taps == 4 ? cubic_weight(fabsf(past - tap)) : tap == 0 ? 1 - past : past;
        }
        return static_cast<int>(first);
    }

    template <Layout layout>
    __device__ __forceinline__ static Pixel sample(const TexturedJob& item, const Map& map, float x, float y) {
        const ImageView& source = item.job.source;
        float across[taps], down[taps];
        const Point first{locate(x, across), locate(y, down)};
        Pixel pixels[taps][taps];
        if (first.x > 0 && first.y >= 0 && first.x + taps < source.width && first.y + taps <= source.height) {
#pragma unroll
            for (int tap = 0; tap < taps * taps; tap += 2)
                load_pair<layout>(source.row(first.y + tap / taps), first.x + tap % taps,
                                  &pixels[tap / taps][tap % taps]);
        } else if (map.border == Border::constant &&
                   (min(first.x, first.y) <= -taps || first.x >= source.width || first.y >= source.height)) {
            return constant_border<layout>;
        } else {
            gather<layout>(source, first, map.border, pixels);
        }
        return interpolate<layout>(pixels, across, down);
    }
};

/// A warp covers a patch rather than a row, so that its texels are close together whichever way the picture turns.
template <Layout layout, class Method, int unrolled>
__global__ void __launch_bounds__(threads)
    warp_kernel(const __grid_constant__ Batch<TexturedJob> batch, const __grid_constant__ Map map) {
    constexpr int rows_per_thread = thread_rows(layout);
    constexpr int tile_height = patch_height * rows_per_thread;
    const TexturedJob item = batch.mine();
    const Job& job = item.job;
    const int column = threadIdx.z * patch_width + threadIdx.x;
    const int x = blockIdx.x * tile_width + column;
    const int top = blockIdx.y * tile_height + threadIdx.y;
    await_earlier_kernels();
    // Pixels narrower than a word are gathered into quads, which take far fewer stores.
    constexpr bool narrow = bytes_per_pixel(layout) < 4;
    __shared__ alignas(16) Pixel tile[narrow ? tile_height : 1][tile_width + patch_width];
    if (narrow ? blockIdx.x * tile_width >= job.target.width : x >= job.target.width) return;

#pragma unroll 1
    for (int first = 0; first < rows_per_thread; first += unrolled) {
        Pixel pixels[unrolled];
#pragma unroll
        for (int row = 0; row < unrolled; ++row) {
            const auto project = [&](const float(&weights)[3]) {
                return weights[0] * (x + job.origin.x) + weights[2] +
                       weights[1] * (top + patch_height * (first + row) + job.origin.y);
            };
            const float depth = project(map.matrix[2]);
            const float scale = fast_reciprocal(depth);
            const Pixel pixel = Method::template sample<layout>(item, map, scale * project(map.matrix[0]),
                                                                scale * project(map.matrix[1]));
            pixels[row] = depth > 0 ? pixel : constant_border<layout>;
        }
#pragma unroll
        for (int row = 0; row < unrolled; ++row) {
            const int y = top + patch_height * (first + row);
            if constexpr (narrow) {
                tile[threadIdx.y + patch_height * (first + row)][column] = pixels[row];
            } else if (y < job.target.height) {
                store_pixel<layout>(job.target.row(y), x, pixels[row]);
            }
        }
    }
    if constexpr (narrow) {
        __syncthreads();
        const QuadWriter<layout> writer(job.target, blockIdx.x * tile_width + 4 * threadIdx.x);
#pragma unroll
        for (int first = 0; first < tile_height; first += threads / patch_width) {
            const int line = first + threadIdx.z * patch_height + threadIdx.y;
            const Pixel* quad = &tile[line][4 * threadIdx.x];
            writer.store(blockIdx.y * tile_height + line, {quad[0], quad[1], quad[2], quad[3]});
        }
    }
}

}  // namespace

void run(Context& context, const Warp& op, Jobs jobs) {
    const Layout layout = layout_of(jobs);
    Map map{.border = op.border};
    std::copy(op.to_source.begin(), op.to_source.end(), &map.matrix[0][0]);
    const LaunchShape shape{grid_over(jobs, {tile_width, patch_height * thread_rows(layout)}, {1, 1}),
                            dim3(patch_width, patch_height, tile_width / patch_width)};
    TextureCache& textures = context.textures();
    if (op.method == Interpolation::linear && can_interpolate(textures, jobs, op.border)) {
        context.launch(layout == Layout::gray ? warp_kernel<Layout::gray, HardwareLinear, 4>
                                              : warp_kernel<Layout::rgbx, HardwareLinear, 4>,
                       shape,
                       textured_batch(jobs, [&](const ImageView& view) { return textures.bilinear(view, op.border); }),
                       map);
        return;
    }
    const auto kernel = with_layout(layout, [&](auto chosen) {
        return op.method == Interpolation::nearest  ? &warp_kernel<chosen.value, Nearest, 4>
               : op.method == Interpolation::linear ? &warp_kernel<chosen.value, Interpolated<2>, 2>
                                                    : &warp_kernel<chosen.value, Interpolated<4>, 1>;
    });
    context.launch(kernel, shape,
                   textured_batch(jobs,
                                  [&](const ImageView& view) {
                                      return op.method == Interpolation::nearest ? textures.texels(view) : 0;
                                  }),
                   map);
}

}  // namespace filterdeck::gpu
