#pragma once

#include "ui/gl/picture_painter.hpp"
#include "ui/session.hpp"
#include "ui/viewer/handles.hpp"

namespace filterdeck {

/// The picture: how it is laid out and compared, what the mouse does on it, and what lies over it.
class Viewer {
public:
    void draw(Session& session, Box box, float margin);

    /// What to paint under the widgets of this frame.
    std::span<const PictureLayer> layers() const { return layers_; }

private:
    enum class Dragging : std::uint8_t { picture, wipe, handles };

    Placement lay_out(Session& session, Box box, float margin);
    void show(Session& session, const PictureTexture& texture, const Image& image, const Placement& placement,
              Box clip);
    void follow_mouse(Session& session, const Placement& placement, Box box);
    void overlay(Session& session, const Placement& placement, Box box);

    std::vector<PictureLayer> layers_;
    std::optional<float> wipe_x_;  ///< While the wipe shows.
    Dragging dragging_ = Dragging::picture;
    Handles handles_;
    Histogram histogram_{};
    std::weak_ptr<void> counted_;  ///< The owner of the picture that the histogram is of.
};

}  // namespace filterdeck
