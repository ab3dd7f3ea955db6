#pragma once

#include <map>
#include <span>
#include <tuple>

#include "ui/gl/display.hpp"
#include "ui/widgets/box.hpp"

namespace filterdeck {

/// A picture to draw. Boxes are in the window's units.
struct PictureLayer {
    const PictureTexture* texture = nullptr;
    Box place{};
    Box clip{};
    const PictureTexture* subtracted = nullptr;  ///< If set, the difference is drawn, `gain` times as strong.
    float gain = 1;
    bool mirrored = false;
};

/// The framebuffer pixels on which a picture in `box` is drawn.
Rect whole_pixels(Box box, float pixel_ratio);

/// The framebuffer pixels that the layers span.
Rect span_of(std::span<const PictureLayer> layers, float pixel_ratio);

/// Clears the window and draws its pictures, under the widgets.
class PicturePainter {
public:
    PicturePainter();

    void paint(std::span<const PictureLayer> layers, Size framebuffer, float pixel_ratio);

private:
    void paint_layer(const PictureLayer& layer, Size framebuffer, float pixel_ratio);
    unsigned program_for(const PictureLayer& layer, int taps);

    std::map<std::tuple<int, bool, bool>, GlObject> programs_;
    GlObject vertices_;
};

}  // namespace filterdeck
