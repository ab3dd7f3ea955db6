#include "gpu/gl_interop.hpp"

#include <cuda_gl_interop.h>

#include <utility>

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
        check(cudaGraphicsGLRegisterImage(&resource, gl_texture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsNone),
              "share a texture with OpenGL, which may be running on another GPU");
        resource_.reset(resource);
    }

    ~RegisteredTexture() override {
        cudaGraphicsResource_t resource = resource_.get();
        if (mapped_) cudaGraphicsUnmapResources(1, &resource, stream_.get());
        cudaStreamSynchronize(stream_.get());
    }
    RegisteredTexture(const RegisteredTexture&) = delete;
    RegisteredTexture& operator=(const RegisteredTexture&) = delete;

    void write(const Image& picture) override {
        expect_write();
        copying_ = picture;
        const ImageView& from = picture.view;
        cudaArray_t array = nullptr;
        cudaError_t copied = cudaGraphicsSubResourceGetMappedArray(&array, resource_.get(), 0, 0);
        if (copied == cudaSuccess) {
            copied = cudaMemcpy2DToArrayAsync(array, 0, 0, from.data, from.pitch, from.row_bytes(), from.height,
                                              cudaMemcpyDeviceToDevice, stream_.get());
        }
        unmap();
        check(copied, "write the window's texture");
    }

    void expect_write() override {
        if (mapped_) return;
        await_copy();
        cudaGraphicsResource_t resource = resource_.get();
        check(cudaGraphicsMapResources(1, &resource, stream_.get()), "map the window's texture");
        mapped_ = true;
    }

    void settle() override {
        await_copy();
        unmap();
    }

private:
    void await_copy() {
        use_device(device_);
        if (copying_) check(cudaStreamSynchronize(stream_.get()), "write the window's texture");
        copying_ = {};
    }

    void unmap() {
        if (!std::exchange(mapped_, false)) return;
        cudaGraphicsResource_t resource = resource_.get();
        check(cudaGraphicsUnmapResources(1, &resource, stream_.get()), "unmap the window's texture");
    }

    int device_;
    bool mapped_ = false;
    Image copying_;
    Stream stream_;
    std::unique_ptr<cudaGraphicsResource, Unregister> resource_;
};

}  // namespace

std::unique_ptr<SharedTexture> register_gl_texture(int device, unsigned gl_texture) {
    use_device(device);
    return std::make_unique<RegisteredTexture>(device, gl_texture);
}

}  // namespace filterdeck::gpu
