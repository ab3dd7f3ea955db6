#include "core/plan/lowering.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/plan/simplify.hpp"
#include "core/text/color_text.hpp"
#include "core/text/scan.hpp"

namespace filterdeck {
namespace {

/// The largest rectangle with the proportions of `shape` in the middle of `room`.
Rect inscribed(Size shape, Size room) {
    const double scale = std::min(1.0 * room.width / shape.width, 1.0 * room.height / shape.height);
    const auto scaled = [scale](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    const Size size{scaled(shape.width), scaled(shape.height)};
    return {(room.width - size.width) / 2, (room.height - size.height) / 2, size.width, size.height};
}

}  // namespace

Lowering::Lowering(Plan& plan, const Frame& frame, Context context)
    : plan_(&plan), context_(context), source_(add_input(frame)), picture_(source_) {}

void Lowering::begin_filter(int index, ImageId picture, std::optional<int> hiding_radius) {
    filter_ = index;
    picture_ = picture;
    hiding_radius_ = hiding_radius;
    if (keyed_ && !keyed_->after) keyed_->after = picture;
}

void Lowering::apply(Op op) {
    picture_ = run(std::move(op), picture_);
}

void Lowering::apply_step(PixelStep step) {
    apply(PixelProgram{{std::move(step)}});
}

void Lowering::combine(Op op, ImageId second, std::optional<Layout> layout) {
    const ImageShape from = shape(picture_);
    if (context_.optimize && is_identity(op, from.layout)) return;
    picture_ = add_step(std::move(op), plan_->whole(picture_), {from.size, layout.value_or(from.layout)},
                        plan_->whole(second));
}

void Lowering::resize(Size target, std::optional<Interpolation> method) {
    picture_ = resized(plan_->whole(picture_), target, method);
}

void Lowering::crop(Rect area) {
    picture_ = resized({picture_, area}, area.size(), Interpolation::nearest);
}

void Lowering::enlarge(Size target, Interpolation method) {
    const ImageShape from = shape(picture_);
    const double x = 1.0 * from.size.width / target.width;
    const double y = 1.0 * from.size.height / target.height;
    const Warp warp{{x, 0, (x - 1) / 2, 0, y, (y - 1) / 2, 0, 0, 1}, method, Border::replicate};
    picture_ = add_step(warp, plan_->whole(picture_), {target, from.layout});
}

void Lowering::add_alpha() {
    if (opaque(picture_)) picture_ = add_step(PixelProgram{}, plan_->whole(picture_), {size(), Layout::rgba});
}

void Lowering::note_key() {
    // Keys in a row count as one.
    if (keyed_ && keyed_->after == picture_) return keyed_->after.reset();
    // Under a mask, a key may write into a picture that has alpha. The copy is dropped unless it is used.
    keyed_ = {opaque(picture_) ? picture_ : add_step(PixelProgram{}, whole(picture_), shape(picture_))};
}

void Lowering::replace_key_input(ImageId image) {
    if (keyed_) keyed_->before = image;
}

ImageId Lowering::draw(Op op, Layout layout) {
    return add_step(std::move(op), std::nullopt, {size(), layout});
}

ImageId Lowering::named_picture(const std::string& name, Fit fit) {
    if (name == source_picture) return fitted(source_, size(), fit);
    if (const auto color = parse_color(name))
        return draw(Fill{*color}, color->alpha < 255 ? Layout::rgba : Layout::rgbx);
    return fitted(add_input(side_inputs(name).frame_to_fit(name, context_.time, size(), fit)), size(), fit);
}

ImageId Lowering::named_inset(const std::string& name, Size room) {
    if (!names_input(name)) return resized(whole(named_picture(name, Fit::cover)), room);
    SideInputs& inputs = side_inputs(name);
    const Size target = inscribed(inputs.frame_at(name, context_.time).upright_size(), room).size();
    return fitted(add_input(inputs.frame_to_fit(name, context_.time, target, Fit::stretch)), target, Fit::stretch);
}

std::optional<ImageId> Lowering::keyed_background(Fit fit) {
    if (!keyed_ || !keyed_->after || shape(*keyed_->after).size != shape(keyed_->before).size) return std::nullopt;
    // Only what is all but clear, since the rest of an edge holds some of the subject.
    const Cut inverse{.by_alpha = true, .clear = 8, .solid = 0};
    const ImageShape result{shape(keyed_->before).size, Layout::rgba};
    return fitted(add_step(inverse, whole(keyed_->before), result, whole(*keyed_->after)), size(), fit);
}

ImageId Lowering::placed(ImageId image, Point corner, ImageShape canvas, Rgba around) {
    const ImageId result = add_step(Fill{around}, std::nullopt, canvas);
    const Size part = shape(image).size;
    const Operand target{result, {corner.x, corner.y, part.width, part.height}};
    plan_->steps.push_back({.op = PixelProgram{}, .source = whole(image), .target = target, .filter = filter_});
    return result;
}

ImageId Lowering::run(Op op, ImageId source) {
    ImageShape result = shape(source);
    if (context_.optimize) {
        if (is_identity(op, result.layout)) return source;
        op = fastest_form(std::move(op));
    }
    if (const auto* orient = std::get_if<Orient>(&op)) result.size = (*orient)(result.size);
    return add_step(std::move(op), plan_->whole(source), result);
}

ImageId Lowering::add_step(Op op, std::optional<Operand> source, ImageShape result, std::optional<Operand> second) {
    const ImageId image = plan_->add_image(result);
    plan_->steps.push_back({std::move(op), source, plan_->whole(image), {}, second, filter_});
    return image;
}

SideInputs& Lowering::side_inputs(const std::string& name) const {
    if (!context_.side_inputs) throw UsageError(excerpt(name) + " cannot be opened here");
    return *context_.side_inputs;
}

ImageId Lowering::add_input(const Frame& frame) {
    ImageId image = plan_->add_image({frame.size, describe(frame.format).has_alpha ? Layout::rgba : Layout::rgbx});
    plan_->inputs.push_back({.frame = frame, .image = image});
    if (frame.orientation != Orient{}) image = run(frame.orientation, image);
    return shape(image).size == frame.upright_size() ? image : resized(plan_->whole(image), frame.upright_size());
}

ImageId Lowering::resized(Operand source, Size target, std::optional<Interpolation> method) {
    if (std::max(target.width, target.height) > max_frame_side) {
        throw UsageError(
            fmt::format("{}x{} is over the limit of {} pixels a side", target.width, target.height, max_frame_side));
    }
    const Size from = source.area.size();
    const ImageShape result{target, shape(source.image).layout};
    if (context_.optimize && from == target) {
        return from == shape(source.image).size ? source.image : add_step(PixelProgram{}, source, result);
    }
    if (method) return add_step(Resize{*method}, source, result);

    const Size shrunk{std::min(from.width, target.width), std::min(from.height, target.height)};
    if (shrunk == target) return add_step(Resize{Interpolation::area}, source, result);
    if (shrunk != from) source = plan_->whole(add_step(Resize{Interpolation::area}, source, {shrunk, result.layout}));
    return add_step(Resize{Interpolation::linear}, source, result);
}

ImageId Lowering::fitted(ImageId image, Size target, Fit fit) {
    const ImageShape from = shape(image);
    if (fit == Fit::cover) return resized({image, inscribed(target, from.size)}, target);
    const Rect place = fit == Fit::contain ? inscribed(from.size, target) : Rect::of(target);
    const ImageId scaled = resized(plan_->whole(image), place.size());
    return place.size() == target ? scaled : placed(scaled, place.origin(), {target, from.layout}, Rgba{});
}

}  // namespace filterdeck
