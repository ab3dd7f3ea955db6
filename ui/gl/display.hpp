#pragma once

#include <string>

#include "core/playback/picture_reader.hpp"
#include "ui/gl/gl_object.hpp"

namespace filterdeck {

/// How pictures get from the back end into GL textures. The path is found by trying.
class Display {
public:
    /// Needs a current GL context.
    explicit Display(Backend& backend);

    /// "interop", "copy" or "upload".
    std::string_view path() const { return path_; }

    /// Why that path, for people.
    const std::string& reason() const { return reason_; }

    /// Null off the interop path. If the back end refuses, the display takes the copy path from then on.
    std::unique_ptr<SharedTexture> share(const GlObject& texture);

    PictureReader& reader() { return reader_; }

private:
    Backend& backend_;
    PictureReader reader_;
    std::string renderer_;
    std::string_view path_;
    std::string reason_;
};

/// A picture in a GL texture.
class PictureTexture {
public:
    /// Takes pixels in device memory, which must not change before settle() or the next write.
    void write(Display& display, const Image& image);
    void settle() const;

    /// Does ahead what part of the next write it can. A bind() before that write undoes it.
    void expect_write();

    void bind() const;

    /// Empty until the first write.
    Size size() const { return size_; }
    bool opaque() const { return opaque_; }

private:
    GlObject texture_;
    std::unique_ptr<SharedTexture> shared_;
    Size size_;
    bool opaque_ = true;
    bool expecting_ = false;
};

}  // namespace filterdeck
