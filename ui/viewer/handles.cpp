#include "ui/viewer/handles.hpp"

#include <algorithm>
#include <numbers>

#include "core/plan/region.hpp"
#include "ui/model/chosen_region.hpp"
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

Vertex extent_of(const Outline& outline) {
    return {outline.corners[2].x - outline.corners[0].x, outline.corners[2].y - outline.corners[0].y};
}

bool fills(const Outline& outline, Size size) {
    const Vertex extent = extent_of(outline);
    return outline.upright && outline.shape == Shape::rectangle && extent.x >= size.width && extent.y >= size.height;
}

/// The smallest first, so that one within another can be had.
std::vector<Outline> outlines_to_grab(const Session& session, int index, Size size) {
    std::vector<Outline> outlines = outlines_of(session.document.cards()[index].filter, size, session.picture.time);
    std::ranges::stable_sort(outlines, {}, [](const Outline& outline) {
        return outline.region ? extent_of(outline).x * extent_of(outline).y : HUGE_VAL;
    });
    return outlines;
}

/// On a shape so small that its handles meet, its middle still moves it.
std::optional<int> corner_under_mouse(const Outline& outline, const Placement& placement) {
    const auto distance = [](ImVec2 point) {
        const ImVec2 way = point - ImGui::GetMousePos();
        return std::hypot(way.x, way.y);
    };
    float nearest = distance((in_window(outline.corners[0], placement) + in_window(outline.corners[2], placement)) / 2);
    std::optional<int> found;
    for (int corner = 0; corner < 4; ++corner) {
        const Box handle = handle_box(outline.corners[corner], placement);
        if (!is_under_mouse(handle) || distance(handle.center()) > nearest) continue;
        nearest = distance(handle.center());
        found = corner;
    }
    return found;
}

/// Darkens what a crop cuts away.
void shade_outside(Box kept, Box whole) {
    for (const Box strip : {whole.cut_top(kept.min.y - whole.min.y), whole.cut_bottom(whole.max.y - kept.max.y),
                            whole.cut_left(kept.min.x - whole.min.x), whole.cut_right(whole.max.x - kept.max.x)}) {
        ImGui::GetWindowDrawList()->AddRectFilled(strip.min, strip.max, color::faded(color::backdrop, 170));
    }
}

/// Over a dark line, so that it shows on any picture.
void stroke(const std::vector<ImVec2>& points, ImU32 color, ImDrawFlags flags = ImDrawFlags_Closed) {
    const int count = static_cast<int>(points.size());
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), count, color::rgb(0x000000, 130), flags, scaled(4));
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), count, color, flags, 1.5F * gui().scale);
}

std::vector<ImVec2> ellipse_within(Box box) {
    constexpr int sides = 64;
    std::vector<ImVec2> points(sides);
    for (int side = 0; side < sides; ++side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        points[side] = box.center() + box.size() / 2 * ImVec2(std::cos(angle), std::sin(angle));
    }
    return points;
}

/// The way that a region takes, with a dot at each key frame.
void draw_path(const Region& region, const Placement& placement) {
    std::vector<ImVec2> points(region.places.size());
    std::ranges::transform(region.places, points.begin(),
                           [&](const Place& key) { return placement.box_of(bounds_of(key, placement.size)).center(); });
    stroke(points, color::faded(color::warning, 170), ImDrawFlags_None);
    for (const ImVec2 point : points) ImGui::GetWindowDrawList()->AddCircleFilled(point, scaled(4), color::warning, 4);
}

void draw_outline(const Outline& outline, const Placement& placement, bool chosen) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = chosen ? color::accent : outline.region && outline.region->clear ? color::success : color::text;
    std::vector<ImVec2> points(4);
    std::ranges::transform(outline.corners, points.begin(), [&](Vertex at) { return in_window(at, placement); });
    if (outline.shape == Shape::ellipse) {
        list.AddRect(points[0], points[2], color::faded(ink, 70));
        points = ellipse_within({points[0], points[2]});
    }
    stroke(points, ink);
    const std::optional<int> pointed = corner_under_mouse(outline, placement);
    for (int corner = 0; corner < 4; ++corner) {
        const Box handle = handle_box(outline.corners[corner], placement);
        const Box shown = chosen || !outline.region || pointed == corner ? handle : handle.grown(-scaled(2));
        list.AddRectFilled(shown.grown(1).min, shown.grown(1).max, color::backdrop, scaled(3));
        list.AddRectFilled(shown.min, shown.max, pointed == corner ? color::warning : ink, scaled(2));
        if (chosen || !outline.region) gui().landmarks.note("corner " + std::to_string(corner + 1), handle);
    }
}

}  // namespace

bool Handles::grab(Session& session, int index, const Placement& placement) {
    const RegionTool tool = session.view.regions;
    const Filter& filter = session.document.cards()[index].filter;
    const auto take = [&](const Outline& outline, std::optional<int> corner) {
        start_ = outline;
        corner_ = corner;
        choose_region(session, index, outline.region);
        return true;
    };
    const ImVec2 point = placement.to_picture(ImGui::GetMousePos());
    if (tool.armed == RegionTool::Armed::no || !filter.type->keeps_size) {
        const std::vector<Outline> outlines = outlines_to_grab(session, index, placement.size);
        for (const Outline& outline : outlines) {
            if (const std::optional<int> corner = corner_under_mouse(outline, placement)) return take(outline, corner);
        }
        for (const Outline& outline : outlines) {
            if (encloses(outline, point) && !fills(outline, placement.size)) return take(outline, {});
        }
        if (!std::ranges::all_of(outlines, &Outline::upright)) return false;
    }
    const Vertex origin{point.x, point.y};
    Outline drawn{{origin, origin, origin, origin}};
    if (filter.type->keeps_size) {
        RegionId added{tool.armed == RegionTool::Armed::clear};
        added.index = added.list_in(filter.mask).size();
        drawn.region = added;
        drawn.shape = added.clear ? Shape::rectangle : tool.shape;
    }
    return take(drawn, 2);
}

void Handles::drag(Session& session, int index, const Placement& placement) const {
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, scaled(3))) return;
    const ImVec2 moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0) / placement.pixel_size();
    Outline outline = start_;
    if (corner_) {
        const Vertex from = start_.corners[*corner_];
        outline.move_corner(*corner_, {from.x + moved.x, from.y + moved.y});
    } else {
        outline.move({moved.x, moved.y}, placement.size);
    }
    set_outline(session.document.cards()[index].filter, outline, placement.size, session.picture.time,
                session.picture.duration);
}

void Handles::draw(const Session& session, int index, const Placement& placement) {
    const Filter& filter = session.document.cards()[index].filter;
    const std::optional<RegionId> chosen = chosen_region(session);
    if (chosen) {
        const Region& region = chosen->list_in(filter.mask)[chosen->index];
        if (region.keyed()) draw_path(region, placement);
    }
    const std::vector<Outline> outlines = outlines_of(filter, placement.size, session.picture.time);
    for (const Outline& outline : outlines) {
        if (outlines_lie_on_input(filter))
            shade_outside({in_window(outline.corners[0], placement), in_window(outline.corners[2], placement)},
                          placement.place);
        draw_outline(outline, placement, chosen && outline.region == chosen);
    }
    const RegionTool::Armed armed = filter.type->keeps_size ? session.view.regions.armed : RegionTool::Armed::no;
    if (outlines.empty() || armed != RegionTool::Armed::no) {
        draw_badge(placement.pane.grown(-scaled(20)), {0.5F, 1},
                   armed == RegionTool::Armed::clear ? "Drag on the picture to draw a zone to leave clear"
                                                     : "Drag on the picture to draw a region");
    }
}

}  // namespace filterdeck
