#pragma once

#include <optional>
#include <vector>

#include "core/frame.hpp"
#include "core/ops.hpp"

namespace filterdeck {

/// An index into Plan::images.
using ImageId = int;

struct ImageShape {
    Size size{};
    Layout layout = Layout::rgbx;
};

/// The part of an image that a step reads or writes.
struct Operand {
    ImageId image = 0;
    Rect area{};
};

/// A frame to unpack into an image.
struct Input {
    Frame frame{};
    PixelProgram program{};  ///< Per-pixel filters folded into the conversion.
    ImageId image = 0;
};

/// An op and the Job to run it on.
struct Step {
    Op op{};
    std::optional<Operand> source{};
    Operand target{};
    Point origin{};
    std::optional<Operand> second{};
    int filter = -1;  ///< The filter of the chain whose time this is; -1 for making a frame upright.
};

/// Everything to do for one frame, in order, with no memory attached.
struct Plan {
    std::vector<ImageShape> images;
    std::vector<Input> inputs;
    std::vector<Step> steps;
    ImageId result = 0;
    std::optional<ImageId> original;  ///< The upright, unfiltered picture, if it was asked for.

    ImageId add_image(ImageShape shape) {
        images.push_back(shape);
        return static_cast<ImageId>(images.size()) - 1;
    }
    Operand whole(ImageId image) const { return {image, Rect::of(images[image].size)}; }
    bool is_whole(const Operand& operand) const { return operand.area == whole(operand.image).area; }
};

}  // namespace filterdeck
