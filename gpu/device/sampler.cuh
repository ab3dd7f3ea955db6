#pragma once

#include "gpu/device/access.cuh"
#include "gpu/device/finisher.cuh"

namespace filterdeck::gpu {

/// A job with a texture object over its source: 0 where textures refuse the view.
struct TexturedJob {
    Job job;
    cudaTextureObject_t texture;
};

template <class MakeTexture>
Batch<TexturedJob> textured_batch(Jobs jobs, MakeTexture make_texture) {
    Batch<TexturedJob> batch;
    std::transform(jobs.begin(), jobs.end(), batch.items, [&](const Job& job) {
        return TexturedJob{job, make_texture(job.source)};
    });
    return batch;
}

/// Whether the texture units can interpolate every source: they cannot weight by alpha.
inline bool can_interpolate(TextureCache& textures, Jobs jobs, Border border) {
    return layout_of(jobs) != Layout::rgba && std::all_of(jobs.begin(), jobs.end(), [&](const Job& job) {
               return textures.bilinear(job.source, border) != 0;
           });
}

/// The pixels where columns and lines that border_index gave cross: through TextureCache::texels, or by plain loads.
template <Layout layout, int rows, int columns>
__device__ __forceinline__ void fetch_texels(const TexturedJob& item, const int (&xs)[columns], const int (&ys)[rows],
                                             Pixel (&texels)[rows][columns]) {
    if (item.texture == 0) return load_crossings<layout>(item.job.source, xs, ys, texels);
#pragma unroll
    for (int index = 0; index < rows * columns; ++index) {
        const Point at{xs[index % columns], ys[index / columns]};
        const Pixel texel = tex2D<unsigned>(item.texture, at.x, at.y);
        texels[index / columns][index % columns] = (at.x | at.y) < 0 ? constant_border<layout> : texel;
    }
}

/// Two by two pixels under weights of 16 bits, which go two to an instruction.
__device__ __forceinline__ Pixel interpolate_opaque(const Pixel (&pixels)[2][2], const float (&across)[2],
                                                    const float (&down)[2]) {
    constexpr std::uint32_t half = 0x8080;
    std::uint32_t red = half, green = half, blue = half | alpha_bits;
#pragma unroll
    for (int y = 0; y < 2; ++y) {
        const auto weight = [&](int x) { return __float_as_uint(fmaf(across[x], 65535 * down[y], no_fraction)); };
        const std::uint32_t weights = __byte_perm(weight(0), weight(1), 0x5410);
        const std::uint32_t reds_greens = __byte_perm(pixels[y][0], pixels[y][1], 0x5140);
        red = __dp2a_lo(weights, reds_greens, red);
        green = __dp2a_hi(weights, reds_greens, green);
        blue = __dp2a_lo(weights, __byte_perm(pixels[y][0], pixels[y][1], 0x0062), blue);
    }
    return __byte_perm(__byte_perm(red, green, 0x0062), blue, 0x7610);
}

/// A weighted mean of pixels, for weights that sum to 1 on each axis.
template <Layout layout, int taps>
__device__ __forceinline__ Pixel interpolate(const Pixel (&pixels)[taps][taps], const float (&across)[taps],
                                             const float (&down)[taps]) {
    constexpr int planes = planes_of(layout);
    if constexpr (planes == 3 && taps == 2) {
        return interpolate_opaque(pixels, across, down);
    } else {
        constexpr float scale = 0x1p120F;  // Lifts denormal pixels into the normal range.
        constexpr Finisher finisher(denormal_units * scale, layout == Layout::rgba);
        float sums[planes] = {};
#pragma unroll
        for (int tap = 0; tap < taps * taps; ++tap) {
            const float weight = across[tap % taps] * (scale * down[tap / taps]);
#pragma unroll
            for (int plane = 0; plane < planes; ++plane)
                sums[plane] += weight * denormal_plane<planes>(pixels[tap / taps][tap % taps], plane, true);
        }
        return finisher.pixel<Finisher::plain>(sums);
    }
}

/// Through TextureCache::bilinear, where pixel (0, 0) has its centre at (0.5, 0.5).
__device__ __forceinline__ Pixel fetch_bilinear(cudaTextureObject_t texture, float x, float y) {
    const float4 color = tex2D<float4>(texture, x, y);
    const auto byte = [](float unit) { return __float_as_uint(fmaf(unit, 255, byte_maker)); };
    return pixel_of({byte(color.x), byte(color.y), byte(color.z)});
}

}  // namespace filterdeck::gpu
