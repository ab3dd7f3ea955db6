#include "core/faces/face_areas.hpp"

#include <numbers>

#include "core/error.hpp"
#include "core/filters/homography.hpp"
#include "core/limits.hpp"

namespace filterdeck {
namespace {

using filters::Homography;

/// A border that repeats a picture more often than this in any direction is covered whole.
constexpr double most_copies = 8;
constexpr double far_outside = 4.0 * max_frame_side;

/// The bounds of a box's image; nothing if the horizon crosses it. The map is of pixel indices.
std::optional<FaceBox> projected(const FaceBox& box, const Homography& map) {
    std::optional<FaceBox> bounds;
    for (const double x : {box.left - 0.5, box.right - 0.5}) {
        for (const double y : {box.top - 0.5, box.bottom - 0.5}) {
            const double depth = map[6] * x + map[7] * y + map[8];
            if (!(depth > 0)) return std::nullopt;
            const auto along = [&](int row) {
                return std::clamp((map[row] * x + map[row + 1] * y + map[row + 2]) / depth + 0.5, -far_outside,
                                  far_outside);
            };
            const FaceBox corner{along(0), along(3), along(0), along(3)};
            bounds = hull(bounds.value_or(corner), corner);
        }
    }
    return bounds;
}

using Span = std::pair<double, double>;

/// Where a border shows a span of a side again, within the part of the plane that is seen.
std::vector<Span> copies_of(Span span, int side, Border border, Span seen) {
    const double period = border == Border::wrap ? side : std::max(2 * side - 2, 1);
    std::vector<Span> copies;
    const auto last = static_cast<int>(std::ceil(seen.second / period));
    for (auto turn = static_cast<int>(std::floor(seen.first / period)) - 1; turn <= last; ++turn) {
        const double start = turn * period;
        copies.emplace_back(start + span.first, start + span.second);
        if (border == Border::reflect) copies.emplace_back(start + 1 - span.second, start + 1 - span.first);
    }
    return copies;
}

/// `written` is the part of the result that the step makes, and stands in for a place that cannot be told.
std::vector<FaceBox> warped(const FaceBox& box, const Warp& warp, Size source, const FaceBox& written) {
    const std::optional<Homography> to_result = filters::inverse(warp.to_source);
    if (!to_result) return {written};
    if (warp.border != Border::wrap && warp.border != Border::reflect)
        return {projected(box, *to_result).value_or(written)};

    const std::optional<FaceBox> seen = projected(written, warp.to_source);
    const FaceBox near = FaceBox{}.grown(std::min(most_copies * source.width, far_outside - 1),
                                         std::min(most_copies * source.height, far_outside - 1));
    if (!seen || common(*seen, near) != *seen) return {written};
    std::vector<FaceBox> boxes;
    for (const auto& [left, right] :
         copies_of({box.left, box.right}, source.width, warp.border, {seen->left, seen->right})) {
        for (const auto& [top, bottom] :
             copies_of({box.top, box.bottom}, source.height, warp.border, {seen->top, seen->bottom})) {
            const FaceBox copy{left, top, right, bottom};
            if (common(copy, *seen).area() > 0) boxes.push_back(projected(copy, *to_result).value_or(written));
        }
    }
    return boxes;
}

/// Where a box of the step's operand, of `size`, lies in the op's result on all of that operand.
std::vector<FaceBox> moved_by(const Step& step, const FaceBox& box, Size size) {
    const Size target = step.target.area.size();
    if (const auto* orient = std::get_if<Orient>(&step.op)) return {oriented(box, *orient, size)};
    if (const auto* warp = std::get_if<Warp>(&step.op)) {
        return warped(box, *warp, size, FaceBox::of({step.origin.x, step.origin.y, target.width, target.height}));
    }
    if (std::holds_alternative<Resize>(step.op)) return {box.rescaled(size, target)};
    return {box};
}

void add_once(std::vector<PlacedFace>& faces, const PlacedFace& added) {
    constexpr double the_same = 0.999;
    const auto is_it = [&](const PlacedFace& known) {
        return known.face == added.face && known.input == added.input && overlap(known.area, added.area) > the_same;
    };
    if (std::ranges::none_of(faces, is_it)) faces.push_back(added);
}

void carry(const Step& step, const Operand& from, std::vector<std::vector<PlacedFace>>& images) {
    const Rect to = step.target.area;
    std::vector<PlacedFace> carried;
    for (const PlacedFace& face : images[from.image]) {
        if (common(face.area, FaceBox::of(from.area)).area() <= 0) continue;
        for (const FaceBox& moved : moved_by(step, face.area.moved(-from.area.x, -from.area.y), from.area.size())) {
            const FaceBox area = moved.moved(to.x - step.origin.x, to.y - step.origin.y);
            if (common(area, FaceBox::of(to)).area() > 0) carried.push_back({area, face.input, face.face});
        }
    }
    for (const PlacedFace& face : carried) add_once(images[step.target.image], face);
}

/// A source's faces lie in its upright picture, and a plan starts from the stored one.
FaceBox as_stored(const FaceBox& box, const Frame& frame) {
    return unoriented(box.rescaled(frame.upright_size(), frame.orientation(frame.size)), frame.orientation, frame.size);
}

/// An ellipse goes through the area's corners.
Rect bounds_for(const FaceBox& area, Shape shape) {
    const double growth = shape == Shape::ellipse ? (std::numbers::sqrt2 - 1) / 2 : 0;
    constexpr double rounding = 1e-6;  // Must not add a row of pixels.
    return area.grown(area.width() * growth - rounding, area.height() * growth - rounding).pixels();
}

}  // namespace

std::vector<PlacedFace> faces_in(const Plan& plan, ImageId picture) {
    std::vector<std::vector<PlacedFace>> images(plan.images.size());
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        const Frame& frame = plan.inputs[index].frame;
        std::vector<PlacedFace>& placed = images[plan.inputs[index].image];
        if (!frame.faces) {
            placed.push_back({FaceBox::of(Rect::of(frame.size)), index});
            continue;
        }
        for (const Face& face : frame.faces->all) placed.push_back({as_stored(face.area, frame), index, &face});
    }
    for (const Step& step : plan.steps) {
        if (step.source) carry(step, *step.source, images);
        // Other ops take only a strength, an alpha or one colour from their second input.
        if (step.second && (std::holds_alternative<Composite>(step.op) || std::holds_alternative<Blend>(step.op))) {
            carry(step, *step.second, images);
        }
    }
    return std::move(images[picture]);
}

std::optional<std::vector<Rect>> face_areas(Plan& plan, ImageId picture, const Filter& filter,
                                            SideInputs* side_inputs) {
    if (std::ranges::any_of(plan.steps, [](const Step& step) { return std::holds_alternative<Custom>(step.op); })) {
        throw UsageError("faces cannot be followed through a custom filter, which may move pixels: put this one first");
    }
    if (!plan.inputs.front().frame.faces) return std::nullopt;
    std::vector<PlacedFace> faces = faces_in(plan, picture);
    bool found_more = false;
    for (const PlacedFace& placed : faces) {
        Frame& frame = plan.inputs[placed.input].frame;
        if (frame.faces || side_inputs == nullptr) continue;
        frame.faces = side_inputs->faces_in(frame);
        found_more = true;
    }
    if (found_more) faces = faces_in(plan, picture);

    std::vector<Rect> areas;
    for (const PlacedFace& placed : faces) {
        if (placed.face == nullptr && filter.mask.invert) return std::nullopt;
        if (placed.face == nullptr || !leaves_clear(filter, *placed.face))
            areas.push_back(bounds_for(placed.area, filter.mask.shape));
    }
    return areas;
}

}  // namespace filterdeck
