#include "ui/viewer/placement.hpp"

#include <algorithm>

#include "ui/widgets/gui.hpp"

namespace filterdeck {
namespace {

constexpr float notches_per_doubling = 2;

float fitting_factor(ImVec2 room, Size size) {
    return std::min(room.x / size.width, room.y / size.height);
}

ImVec2 on_whole_pixels(ImVec2 point) {
    const float ratio = gui().pixel_ratio;
    return ImVec2(std::round(point.x * ratio), std::round(point.y * ratio)) / ratio;
}

float kept_in_view(float center, float picture_side, float room) {
    const float half = std::min(room / picture_side, 1.0F) / 2;
    return std::clamp(center, half, 1 - half);
}

}  // namespace

Box Placement::box_of(Rect area) const {
    return {to_window(ImVec2(area.x, area.y)), to_window(ImVec2(area.x + area.width, area.y + area.height))};
}

Point Placement::pixel_at(ImVec2 point) const {
    const ImVec2 position = to_picture(point + ImVec2(0.5F, 0.5F) / gui().pixel_ratio);
    return {static_cast<int>(std::clamp(position.x, 0.0F, size.width - 1.0F)),
            static_cast<int>(std::clamp(position.y, 0.0F, size.height - 1.0F))};
}

Box Placement::visible_box() const {
    return {{std::max(pane.min.x, place.min.x), std::max(pane.min.y, place.min.y)},
            {std::min(pane.max.x, place.max.x), std::min(pane.max.y, place.max.y)}};
}

Rect Placement::visible_pixels() const {
    const Point first = pixel_at(pane.min);
    const Point last = pixel_at(pane.max);
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

Placement place_picture(View& view, Box pane, Size size, float margin) {
    const ImVec2 room = pane.grown(-margin).size();
    view.shown_zoom = view.zoom.value_or(fitting_factor(room, size) * gui().pixel_ratio);
    ImVec2 extent = on_whole_pixels(ImVec2(size.width, size.height) * (view.shown_zoom / gui().pixel_ratio));
    extent = {std::max(extent.x, 1.0F), std::max(extent.y, 1.0F)};
    view.center = {kept_in_view(view.center.x, extent.x, room.x), kept_in_view(view.center.y, extent.y, room.y)};
    return {pane, Box::at(on_whole_pixels(pane.center() - view.center * extent), extent), size};
}

Placement place_like(const Placement& other, Box pane, Size size) {
    const ImVec2 extent = size == other.size
                              ? other.place.size()
                              : ImVec2(size.width, size.height) * fitting_factor(other.place.size(), size);
    const ImVec2 corner = other.place.center() + pane.min - other.pane.min - extent / 2;
    return {pane, Box::at(on_whole_pixels(corner), extent), size};
}

void zoom_by(View& view, float notches) {
    float level = std::log2(view.shown_zoom) * notches_per_doubling + notches;
    if (std::abs(notches) >= 1) level = std::round(level);  // A touchpad's small steps add up instead.
    view.zoom = view.shown_zoom =
        std::clamp(std::exp2(level / notches_per_doubling), View::least_zoom, View::greatest_zoom);
}

void zoom_about(View& view, const Placement& placement, float notches, ImVec2 fixed) {
    const float before = view.shown_zoom;
    zoom_by(view, notches);
    const ImVec2 offset = (fixed - placement.pane.center()) / placement.place.size();
    view.center += offset * (1 - before / view.shown_zoom);
}

}  // namespace filterdeck
