#include "ui/gl/display.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr std::string_view interop = "interop";

GlObject allocate_texture(Size size) {
    GlObject texture = make_texture();
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    check_gl(fmt::format("hold a picture of {}x{}", size.width, size.height));
    return texture;
}

}  // namespace

Display::Display(Backend& backend)
    : backend_(backend), reader_(backend), renderer_(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) {
    if (backend.is_gpu()) {
        path_ = interop;
        reason_ = "CUDA writes the OpenGL texture on " + renderer_;
        share(allocate_texture({16, 16}));
    } else {
        path_ = "upload";
        reason_ = "the CPU's pictures are uploaded to " + renderer_;
    }
}

std::unique_ptr<SharedTexture> Display::share(const GlObject& texture) {
    if (path_ != interop) return nullptr;
    try {
        return backend_.share_texture(texture.name());
    } catch (const Error& error) {
        path_ = "copy";
        reason_ = fmt::format("pictures go through pinned memory to {}: {}", renderer_, error.what());
        glGetError();  // The attempt may have left one behind.
        return nullptr;
    }
}

void PictureTexture::write(Display& display, const Image& image) {
    const ImageView& picture = image.view;
    expecting_ = false;
    if (picture.size() != size_) {
        GlObject texture = allocate_texture(picture.size());
        shared_ = display.share(texture);
        texture_ = std::move(texture);
        size_ = picture.size();
    }
    opaque_ = picture.layout != Layout::rgba;
    if (shared_) {
        shared_->write(image);
        return;
    }
    const Image host = display.reader().read(picture);
    bind();
    glPixelStorei(GL_UNPACK_ROW_LENGTH, host.view.pitch / bytes_per_pixel(host.view.layout));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, host.view.data);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    check_gl("take the picture");
}

void PictureTexture::settle() const {
    if (shared_) shared_->settle();
}

void PictureTexture::expect_write() {
    expecting_ = true;
    if (shared_) shared_->expect_write();
}

void PictureTexture::bind() const {
    if (expecting_) settle();
    glBindTexture(GL_TEXTURE_2D, texture_.name());
}

}  // namespace filterdeck
