#include "gpu/gl_interop.hpp"

#include <cuda_gl_interop.h>

#include "gpu/runtime/handles.hpp"

namespace filterdeck::gpu {
namespace {

constexpr int ahead_of_filters = -1;  // A slow chain must not hold up the window.

struct Unregister {
    void operator()(cudaGraphicsResource_t resource) const { cudaGraphicsUnregisterResource(resource); }
};

class RegisteredTexture final : public SharedTexture {
public:
    RegisteredTexture(int device, unsigned gl_texture) : device_(device), stream_(make_stream(ahead_of_filters)) {
        cudaGraphicsResource_t resource = nullptr;
        check(cudaGraphicsGLRegisterImage(&resource, gl_texture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsWriteDiscard),
              "share a texture with OpenGL, which may be running on another GPU");
        resource_.reset(resource);
    }

    void write(ImageView picture) override {
        use_device(device_);
        cudaGraphicsResource_t resource = resource_.get();
        check(cudaGraphicsMapResources(1, &resource, stream_.get()), "map the window's texture");
        cudaArray_t array = nullptr;
        cudaError_t copied = cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0);
        if (copied == cudaSuccess) {
            copied = cudaMemcpy2DToArrayAsync(array, 0, 0, picture.data, picture.pitch, picture.row_bytes(),
                                              picture.height, cudaMemcpyDeviceToDevice, stream_.get());
        }
        const cudaError_t unmapped = cudaGraphicsUnmapResources(1, &resource, stream_.get());
        check(copied, "write the window's texture");
        check(unmapped, "unmap the window's texture");
        check(cudaStreamSynchronize(stream_.get()), "write the window's texture");
    }

private:
    int device_;
    Stream stream_;
    std::unique_ptr<cudaGraphicsResource, Unregister> resource_;
};

}  // namespace

std::unique_ptr<SharedTexture> register_gl_texture(int device, unsigned gl_texture) {
    use_device(device);
    return std::make_unique<RegisteredTexture>(device, gl_texture);
}

}  // namespace filterdeck::gpu
