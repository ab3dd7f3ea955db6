#pragma once

#include <cuda_runtime_api.h>

#include <map>
#include <tuple>

#include "core/border.hpp"
#include "core/image.hpp"
#include "gpu/runtime/handles.hpp"

namespace filterdeck::gpu {

/// Texture objects over pitched images, made once for each buffer that comes round.
/// Both kinds are 0 for a view that textures refuse: three channels, or one that is not aligned.
class TextureCache {
public:
    TextureCache(cudaStream_t stream, const cudaDeviceProp& device);
    TextureCache(const TextureCache&) = delete;
    TextureCache& operator=(const TextureCache&) = delete;
    ~TextureCache();

    /// Call between ops: it may destroy every texture.
    void make_room();

    /// Gives each pixel's bytes as one unsigned number.
    cudaTextureObject_t texels(const ImageView& view);

    /// Interpolates channels as floats from 0 to 1. Coordinates are in pixels, but from 0 to 1 for `wrap`.
    /// `reflect` clamps, since the hardware's mirror repeats the edge pixel.
    cudaTextureObject_t bilinear(const ImageView& view, Border border);

private:
    using Key = std::tuple<const void*, int, int, int, Layout, cudaTextureFilterMode, cudaTextureAddressMode>;
    using Textures = std::map<Key, cudaTextureObject_t>;

    cudaTextureObject_t find(const ImageView& view, cudaChannelFormatDesc channels, const cudaTextureDesc& sampling);
    static void destroy(Textures& textures);

    cudaStream_t stream_;
    std::size_t address_alignment_;
    std::size_t pitch_alignment_;
    Textures textures_;
    Textures retired_;
    Event retirement_;  ///< Follows the last launch that could read a retired texture.
};

}  // namespace filterdeck::gpu
