#include "gpu/runtime/texture_cache.hpp"

namespace filterdeck::gpu {
namespace {

constexpr std::size_t most_textures = 1024;

}  // namespace

TextureCache::TextureCache(cudaStream_t stream, const cudaDeviceProp& device)
    : stream_(stream), address_alignment_(device.textureAlignment), pitch_alignment_(device.texturePitchAlignment) {}

TextureCache::~TextureCache() {
    if (!textures_.empty() || !retired_.empty()) cudaStreamSynchronize(stream_);
    destroy(textures_);
    destroy(retired_);
}

void TextureCache::make_room() {
    if (textures_.size() <= most_textures) return;
    // Launches may still read these, so they go a round later, and nothing waits for the stream.
    if (!retired_.empty() && cudaEventQuery(retirement_.get()) != cudaSuccess) return;
    destroy(retired_);
    if (!retirement_) retirement_ = make_event();
    check(cudaEventRecord(retirement_.get(), stream_), "record an event");
    retired_.swap(textures_);
}

void TextureCache::destroy(Textures& textures) {
    for (const auto& [key, texture] : textures) cudaDestroyTextureObject(texture);
    textures.clear();
}

cudaTextureObject_t TextureCache::texels(const ImageView& view) {
    return find(view, {8 * bytes_per_pixel(view.layout), 0, 0, 0, cudaChannelFormatKindUnsigned}, {});
}

cudaTextureObject_t TextureCache::bilinear(const ImageView& view, Border border) {
    cudaTextureDesc sampling{};
    sampling.filterMode = cudaFilterModeLinear;
    sampling.readMode = cudaReadModeNormalizedFloat;
    sampling.normalizedCoords = border == Border::wrap ? 1 : 0;
    sampling.addressMode[0] = sampling.addressMode[1] = border == Border::wrap       ? cudaAddressModeWrap
                                                        : border == Border::constant ? cudaAddressModeBorder
                                                                                     : cudaAddressModeClamp;
    const int more = view.layout == Layout::gray ? 0 : 8;
    return find(view, {8, more, more, more, cudaChannelFormatKindUnsigned}, sampling);
}

cudaTextureObject_t TextureCache::find(const ImageView& view, cudaChannelFormatDesc channels,
                                       const cudaTextureDesc& sampling) {
    if (view.layout == Layout::rgb || reinterpret_cast<std::uintptr_t>(view.data) % address_alignment_ != 0 ||
        view.pitch % pitch_alignment_ != 0) {
        return 0;
    }
    const Key key{
        view.data, view.pitch, view.width, view.height, view.layout, sampling.filterMode, sampling.addressMode[0]};
    if (const auto found = textures_.find(key); found != textures_.end()) return found->second;

    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypePitch2D;
    memory.res.pitch2D = {view.data, channels, static_cast<std::size_t>(view.width),
                          static_cast<std::size_t>(view.height), static_cast<std::size_t>(view.pitch)};
    cudaTextureObject_t texture = 0;
    check(cudaCreateTextureObject(&texture, &memory, &sampling, nullptr), "create a texture");
    return textures_[key] = texture;
}

}  // namespace filterdeck::gpu
