#pragma once

#include <vector>

#include "ui/gl/display.hpp"

namespace filterdeck {

/// Many pictures in one texture, each at the size that it has on the screen. However many there are, they cost one
/// launch and one map of the texture, and no more pixels cross to OpenGL than the window has.
class Mosaic {
public:
    explicit Mosaic(Backend& backend) : backend_(backend), pool_(backend, Memory::device) {}

    Size size() const { return canvas_.view.size(); }

    /// Loses the pictures.
    void resize(Size size);

    /// The picture must live until publish(). What lies between the places is undefined.
    void put(ImageView picture, Rect place);

    /// Brings the texture up to date, if anything was put.
    void publish(Display& display, bool opaque);

    const PictureTexture& texture() const { return texture_; }

private:
    Backend& backend_;
    BufferPool pool_;
    Image canvas_;
    std::vector<Job> shrinking_;
    std::vector<Job> growing_;
    PictureTexture texture_;
    std::unique_ptr<Queue> queue_;  ///< Null until it is needed.
};

}  // namespace filterdeck
