#include "core/plan/areas.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace filterdeck {
namespace {

std::int64_t pixel_count(Rect area) {
    return std::int64_t{area.width} * area.height;
}

void sort_by_size(std::vector<Rect>& areas) {
    std::ranges::stable_sort(areas, std::greater{}, pixel_count);
}

/// Replaces each area that `hole` overlaps with what lies above, below and beside it.
void cut_out(std::vector<Rect>& areas, Rect hole) {
    const std::size_t count = areas.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Rect area = areas[index];
        const Rect cut = intersect(area, hole);
        if (cut.empty()) continue;
        const int right = cut.x + cut.width;
        const int bottom = cut.y + cut.height;
        areas[index] = {area.x, area.y, area.width, cut.y - area.y};
        areas.insert(areas.end(), {{area.x, bottom, area.width, area.y + area.height - bottom},
                                   {area.x, cut.y, cut.x - area.x, cut.height},
                                   {right, cut.y, area.x + area.width - right, cut.height}});
    }
    std::erase_if(areas, [](Rect area) { return area.empty(); });
}

/// Each piece costs a job and a halo of its own, so overlapping areas become one where that adds few pixels.
void add_joined(std::vector<Rect>& areas, Rect added) {
    while (true) {
        const auto other = std::ranges::find_if(areas, [added](Rect area) {
            return !intersect(area, added).empty() &&
                   4 * pixel_count(enclose(area, added)) <= 5 * (pixel_count(area) + pixel_count(added));
        });
        if (other == areas.end()) return areas.push_back(added);
        added = enclose(*other, added);
        areas.erase(other);
    }
}

}  // namespace

std::vector<Rect> areas_of(const Stencil& stencil, Size size) {
    std::vector<Rect> joined;
    for (const Figure& figure : stencil.covered) {
        const Rect area = intersect(grown(figure.bounds, stencil.feather), Rect::of(size));
        if (!area.empty()) add_joined(joined, area);
    }
    sort_by_size(joined);

    std::vector<Rect> areas;
    std::vector<Rect> pieces;
    for (auto area = joined.begin(); area != joined.end(); ++area) {
        pieces = {*area};
        std::for_each(joined.begin(), area, [&](Rect larger) { cut_out(pieces, larger); });
        areas.insert(areas.end(), pieces.begin(), pieces.end());
    }
    for (const Figure& figure : stencil.clear) {
        // A small hole saves less than its pieces cost.
        const Rect core = intersect(grown(figure.bounds, -stencil.feather), Rect::of(size));
        if (figure.shape == Shape::rectangle && !core.empty() && 8 * pixel_count(core) >= pixel_count(Rect::of(size)))
            cut_out(areas, core);
    }
    sort_by_size(areas);
    return areas;
}

}  // namespace filterdeck
