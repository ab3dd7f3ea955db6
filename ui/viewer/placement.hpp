#pragma once

#include "core/geometry.hpp"
#include "ui/model/view.hpp"

namespace filterdeck {

/// Where a picture lies in the window, and the way between its pixels and the window's units.
struct Placement {
    Box pane{};   ///< The part of the viewer that shows it.
    Box place{};  ///< The whole picture, which may reach beyond the pane.
    Size size{};

    ImVec2 pixel_size() const { return place.size() / ImVec2(size.width, size.height); }
    ImVec2 to_window(ImVec2 position) const { return place.min + position * pixel_size(); }
    ImVec2 to_picture(ImVec2 point) const { return (point - place.min) / pixel_size(); }
    Box box_of(Rect area) const;
    Point pixel_at(ImVec2 point) const;
    Box visible_box() const;
    Rect visible_pixels() const;
};

/// Lays a picture into `pane` by the view's zoom and centre, and keeps that centre where no room is wasted.
Placement place_picture(View& view, Box pane, Size size, float margin);

/// A picture of any shape, as large as fits in `other`'s place, in the same spot of `pane`.
Placement place_like(const Placement& other, Box pane, Size size);

/// Zooms by notches of the mouse wheel, through 100% and the other powers of two.
void zoom_by(View& view, float notches);

/// The same, while the picture's point under `fixed` stays there.
void zoom_about(View& view, const Placement& placement, float notches, ImVec2 fixed);

}  // namespace filterdeck
