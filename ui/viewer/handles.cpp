#include "ui/viewer/handles.hpp"

#include <algorithm>

#include "ui/widgets/text.hpp"

namespace filterdeck {
namespace {

ImVec2 in_window(Vertex vertex, const Placement& placement) {
    return placement.to_window(ImVec2(vertex.x, vertex.y));
}

/// A corner beyond the pane keeps its handle at the edge, within reach.
Box handle_box(Vertex corner, const Placement& placement) {
    const Box reach = placement.pane.grown(-scaled(7));
    const ImVec2 point = in_window(corner, placement);
    return Box::around({std::clamp(point.x, reach.min.x, reach.max.x), std::clamp(point.y, reach.min.y, reach.max.y)},
                       scaled(10, 10));
}

bool is_under_mouse(Box handle) {
    return handle.grown(scaled(5)).contains(ImGui::GetMousePos());
}

bool encloses(const Outline& outline, ImVec2 point) {
    int turns = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const Vertex from = outline.corners[corner];
        const Vertex to = outline.corners[(corner + 1) % 4];
        turns += (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x) ? 1 : -1;
    }
    return std::abs(turns) == 4;
}

bool fills(const Outline& outline, Size size) {
    const auto& [first, second, last, fourth] = outline.corners;
    return outline.rectangle && last.x - first.x >= size.width && last.y - first.y >= size.height;
}

/// Darkens what a crop cuts away.
void shade_outside(Box kept, Box whole) {
    for (const Box strip : {whole.cut_top(kept.min.y - whole.min.y), whole.cut_bottom(whole.max.y - kept.max.y),
                            whole.cut_left(kept.min.x - whole.min.x), whole.cut_right(whole.max.x - kept.max.x)}) {
        ImGui::GetWindowDrawList()->AddRectFilled(strip.min, strip.max, color::faded(color::backdrop, 170));
    }
}

}  // namespace

bool Handles::grab(const Filter& filter, const Placement& placement) {
    const std::vector<Outline> outlines = outlines_of(filter, placement.size);
    const auto take = [&](std::size_t index, const Outline& outline, std::optional<int> corner) {
        index_ = index;
        start_ = outline;
        corner_ = corner;
        return true;
    };
    for (std::size_t index = outlines.size(); index-- > 0;) {
        for (int corner = 0; corner < 4; ++corner) {
            if (is_under_mouse(handle_box(outlines[index].corners[corner], placement)))
                return take(index, outlines[index], corner);
        }
    }
    const ImVec2 point = placement.to_picture(ImGui::GetMousePos());
    for (std::size_t index = outlines.size(); index-- > 0;) {
        if (encloses(outlines[index], point) && !fills(outlines[index], placement.size))
            return take(index, outlines[index], {});
    }
    if (!std::ranges::all_of(outlines, &Outline::rectangle)) return false;
    const Vertex origin{point.x, point.y};
    return take(outlines.size(), {{origin, origin, origin, origin}}, 2);
}

void Handles::drag(Filter& filter, const Placement& placement) const {
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, scaled(3))) return;
    const ImVec2 moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0) / placement.pixel_size();
    Vertex shift{moved.x, moved.y};
    Outline outline = start_;
    if (corner_) {
        const Vertex from = start_.corners[*corner_];
        outline.move_corner(*corner_, {from.x + shift.x, from.y + shift.y});
    } else {
        if (outline.rectangle) {
            shift = {std::max(std::min(std::round(shift.x), placement.size.width - start_.corners[2].x),
                              -start_.corners[0].x),
                     std::max(std::min(std::round(shift.y), placement.size.height - start_.corners[2].y),
                              -start_.corners[0].y)};
        }
        for (Vertex& corner : outline.corners) corner = {corner.x + shift.x, corner.y + shift.y};
    }
    set_outline(filter, index_, outline, placement.size);
}

void Handles::draw(const Filter& filter, const Placement& placement) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<Outline> outlines = outlines_of(filter, placement.size);
    for (const Outline& outline : outlines) {
        ImVec2 points[4];
        std::ranges::transform(outline.corners, points, [&](Vertex corner) { return in_window(corner, placement); });
        if (outlines_lie_on_input(filter)) shade_outside({points[0], points[2]}, placement.place);
        list.AddPolyline(points, 4, color::rgb(0x000000, 130), ImDrawFlags_Closed, scaled(4));
        list.AddPolyline(points, 4, color::text, ImDrawFlags_Closed, 1.5F * gui().scale);
        for (int corner = 0; corner < 4; ++corner) {
            const Box handle = handle_box(outline.corners[corner], placement);
            list.AddRectFilled(handle.grown(1).min, handle.grown(1).max, color::backdrop, scaled(3));
            list.AddRectFilled(handle.min, handle.max, is_under_mouse(handle) ? color::accent : color::text, scaled(2));
            gui().landmarks.note("corner " + std::to_string(corner + 1), handle);
        }
    }
    if (outlines.empty())
        draw_badge(placement.pane.grown(-scaled(20)), {0.5F, 1}, "Drag on the picture to draw a region");
}

}  // namespace filterdeck
