#include "core/playback/outline.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/filters/handles.hpp"
#include "core/filters/homography.hpp"
#include "core/limits.hpp"
#include "core/plan/region.hpp"
#include "core/text/mask_text.hpp"

namespace filterdeck {
namespace {

bool is_warp(const Filter& filter) {
    return filter.type->name == "warp";
}

/// The nearest whole pixels; at least one, and one within the picture. Only an ellipse reaches past the edge, which
/// it must to cover something there.
Rect bounds_of(const Outline& outline, Size size) {
    const double beyond = outline.shape == Shape::ellipse ? max_frame_side : 0;
    const auto span = [beyond](double a, double b, int side) {
        const double first = std::clamp(std::round(std::min(a, b)), -beyond, side - 1.0);
        const double end = std::clamp(std::round(std::max(a, b)), std::max(first, 0.0) + 1, side + beyond);
        return std::pair(static_cast<int>(first), static_cast<int>(end - first));
    };
    const auto [x, width] = span(outline.corners[0].x, outline.corners[2].x, size.width);
    const auto [y, height] = span(outline.corners[0].y, outline.corners[2].y, size.height);
    return {x, y, width, height};
}

Outline warp_outline(const Filter& warp, Size size) {
    std::vector<double> numbers;
    try {
        numbers = warp_corners(warp, size);
    } catch (const UsageError&) {
        numbers = warp_corners(Filter(*warp.type), size);  // Dragging a corner then mends the filter.
    }
    Outline outline{.upright = false};
    for (std::size_t corner = 0; corner < 4; ++corner)
        outline.corners[corner] = {numbers[2 * corner], numbers[2 * corner + 1]};
    return outline;
}

void set_warp_outline(Filter& warp, const Outline& outline, Size size) {
    std::vector<double> numbers;
    // Adding 0 turns a negative zero into a plain one.
    for (const Vertex& corner : outline.corners)
        numbers.insert(numbers.end(), {std::round(corner.x) + 0, std::round(corner.y) + 0});
    if (filters::onto_corners(size, numbers)) set_warp_corners(warp, numbers);
}

}  // namespace

Outline Outline::of(Rect area) {
    const double left = area.x;
    const double top = area.y;
    const double right = left + area.width;
    const double bottom = top + area.height;
    return {{{{left, top}, {right, top}, {right, bottom}, {left, bottom}}}};
}

void Outline::move_corner(int corner, Vertex to) {
    corners[corner] = to;
    if (!upright) return;
    corners[3 - corner].x = to.x;
    corners[corner ^ 1].y = to.y;
}

void Outline::move(Vertex by, Size size) {
    const auto limited = [this](double shift, double first, double end, int side) {
        const double overhang = shape == Shape::ellipse ? std::floor((end - first) / 2) : 0;
        return std::max(std::min(std::round(shift), side + overhang - end), -overhang - first);
    };
    if (upright) {
        by = {limited(by.x, corners[0].x, corners[2].x, size.width),
              limited(by.y, corners[0].y, corners[2].y, size.height)};
    }
    for (Vertex& corner : corners) corner = {corner.x + by.x, corner.y + by.y};
}

bool outlines_lie_on_input(const Filter& filter) {
    return filter.type->name == "crop";
}

bool can_have_outlines(const Filter& filter) {
    return filter.type->keeps_size || outlines_lie_on_input(filter);
}

std::vector<Outline> outlines_of(const Filter& filter, Size size, Time time) {
    if (outlines_lie_on_input(filter)) {
        const Rect area = crop_area(filter, size);
        return {Outline::of(area.empty() ? Rect::of(size) : area)};
    }
    std::vector<Outline> outlines;
    if (is_warp(filter)) outlines.push_back(warp_outline(filter, size));
    for (const bool clear : {false, true}) {
        for (RegionId id{clear}; id.index < id.list_in(filter.mask).size(); ++id.index) {
            const Figure figure = figure_at(id.list_in(filter.mask)[id.index], size, time);
            Outline& outline = outlines.emplace_back(Outline::of(figure.bounds));
            outline.shape = figure.shape;
            outline.region = id;
        }
    }
    return outlines;
}

void set_outline(Filter& filter, const Outline& outline, Size size, Time time, Time duration) {
    const Rect area = bounds_of(outline, size);
    if (const std::optional<RegionId> id = outline.region) {
        std::vector<Region>& regions = id->list_in(filter.mask);
        if (id->index == regions.size() && id->index < max_regions) regions.push_back({.shape = outline.shape});
        if (id->index < regions.size()) move_region(regions[id->index], area, time, duration);
    } else if (outlines_lie_on_input(filter)) {
        filter["x"] = area.x;
        filter["y"] = area.y;
        filter["width"] = area.width;
        filter["height"] = area.height;
    } else if (is_warp(filter)) {
        set_warp_outline(filter, outline, size);
    }
}

}  // namespace filterdeck
