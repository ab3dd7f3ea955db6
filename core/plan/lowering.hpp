#pragma once

#include <optional>
#include <string>

#include "core/filter.hpp"
#include "core/plan/plan.hpp"
#include "core/source.hpp"

namespace filterdeck {

/// What a filter adds its ops to. A filter describes its work on the whole picture, in the plainest ops; the planner
/// picks faster ones and confines them to the filter's regions.
class Lowering {
public:
    /// What is the same for all filters of one frame.
    struct Context {
        SideInputs* side_inputs = nullptr;
        Time time{};
        bool optimize = true;
    };

    /// Starts with `frame`, upright.
    Lowering(Plan& plan, const Frame& frame, Context context);

    /// Continues with `picture`, for the filter at `index` of the chain.
    void begin_filter(int index, ImageId picture, std::optional<int> hiding_radius);

    /// What `source` stands for from now on.
    void replace_source(ImageId source) { source_ = source; }

    /// The picture so far, which the filter changes with the functions below.
    ImageId picture() const { return picture_; }
    Size size() const { return shape(picture_).size; }
    Time time() const { return context_.time; }
    bool opaque(ImageId image) const { return shape(image).layout == Layout::rgbx; }

    /// Under a mask, the radius of a blur that hides what is there.
    std::optional<int> hiding_radius() const { return hiding_radius_; }

    void apply(Op op);
    void apply_step(PixelStep step);

    /// An op with a second input, and a result that may have another layout.
    void combine(Op op, ImageId second, std::optional<Layout> layout = {});

    /// With no method, each axis takes `area` if it shrinks and `linear` if it grows.
    void resize(Size target, std::optional<Interpolation> method);
    void crop(Rect area);
    void fit(Size target, Fit fit) { picture_ = fitted(picture_, target, fit); }

    /// As resize() by `nearest` or `linear`, but a mask can confine it.
    void enlarge(Size target, Interpolation method);

    /// Lets the ops that follow make pixels transparent.
    void add_alpha();

    /// Goes on with another picture of the same size.
    void replace_picture(ImageId image) { picture_ = image; }

    /// Says that the rest of this filter makes the picture's background transparent.
    void note_key();

    /// The picture that entered the last key, which keyed_background() draws on, and a way to change it.
    std::optional<ImageId> key_input() const { return keyed_ ? std::optional(keyed_->before) : std::nullopt; }
    void replace_key_input(ImageId image);

    // These make other pictures, for combine().

    /// The result of an op that reads no source, in the picture's size.
    ImageId draw(Op op, Layout layout);

    /// The value of a picture parameter, in the picture's size.
    ImageId named_picture(const std::string& name, Fit fit);

    /// The same in its own shape, as large as fits in `room`.
    ImageId named_inset(const std::string& name, Size room);

    /// What the last key took away, in the picture's size and transparent where the subject is. Unset with no key.
    std::optional<ImageId> keyed_background(Fit fit);

    /// `image` at `corner` of a canvas that is otherwise one colour.
    ImageId placed(ImageId image, Point corner, ImageShape canvas, Rgba around);

    /// The result of `op` on another picture.
    ImageId run(Op op, ImageId source);

    /// The result of any op, as it is.
    ImageId add_step(Op op, std::optional<Operand> source, ImageShape result, std::optional<Operand> second = {});

    ImageId resized(Operand source, Size target, std::optional<Interpolation> method = {});
    ImageShape shape(ImageId image) const { return plan_->images[image]; }
    Operand whole(ImageId image) const { return plan_->whole(image); }

private:
    /// The pictures that entered and left a key. The second is known once the next filter begins.
    struct Keyed {
        ImageId before = 0;
        std::optional<ImageId> after{};
    };

    SideInputs& side_inputs(const std::string& name) const;
    ImageId add_input(const Frame& frame);
    ImageId fitted(ImageId image, Size target, Fit fit);

    Plan* plan_;
    Context context_;
    int filter_ = -1;
    ImageId source_;
    ImageId picture_;
    std::optional<int> hiding_radius_;
    std::optional<Keyed> keyed_;
};

}  // namespace filterdeck
