#include "core/playback/outline.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/filters/handles.hpp"
#include "core/filters/homography.hpp"
#include "core/plan/region.hpp"

namespace filterdeck {
namespace {

bool is_warp(const Filter& filter) {
    return filter.type->name == "warp";
}

/// The nearest whole pixels within the picture; at least one.
Rect bounds_of(const Outline& outline, Size size) {
    const auto span = [](double a, double b, int side) {
        const int first = static_cast<int>(std::clamp(std::round(std::min(a, b)), 0.0, side - 1.0));
        return std::pair(first,
                         static_cast<int>(std::clamp(std::round(std::max(a, b)), first + 1.0, 1.0 * side)) - first);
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
    Outline outline{.rectangle = false};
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
    if (!rectangle) return;
    corners[3 - corner].x = to.x;
    corners[corner ^ 1].y = to.y;
}

bool outlines_lie_on_input(const Filter& filter) {
    return filter.type->name == "crop";
}

bool can_have_outlines(const Filter& filter) {
    return filter.type->keeps_size || outlines_lie_on_input(filter);
}

std::vector<Outline> outlines_of(const Filter& filter, Size size) {
    if (outlines_lie_on_input(filter)) {
        const Rect area = crop_area(filter, size);
        return {Outline::of(area.empty() ? Rect::of(size) : area)};
    }
    std::vector<Outline> outlines;
    if (is_warp(filter)) outlines.push_back(warp_outline(filter, size));
    for (const Region& region : filter.mask.regions)
        outlines.push_back(Outline::of(figure_at(region, size, {}).bounds));
    return outlines;
}

void set_outline(Filter& filter, std::size_t index, const Outline& outline, Size size) {
    const Rect area = bounds_of(outline, size);
    if (outlines_lie_on_input(filter)) {
        filter["x"] = area.x;
        filter["y"] = area.y;
        filter["width"] = area.width;
        filter["height"] = area.height;
    } else if (is_warp(filter) && index == 0) {
        set_warp_outline(filter, outline, size);
    } else {
        const std::size_t region = is_warp(filter) ? index - 1 : index;
        if (region >= filter.mask.regions.size()) filter.mask.regions.resize(region + 1);
        move_region(filter.mask.regions[region], area, {}, {});
    }
}

}  // namespace filterdeck
