#pragma once

#include <array>
#include <vector>

#include "core/filter.hpp"
#include "core/geometry.hpp"
#include "core/playback/region_id.hpp"

// A filter's geometry as shapes to drag: the corners of `warp`, the rectangle of `crop`, and regions.
namespace filterdeck {

/// In pixels from the picture's top left corner.
struct Vertex {
    double x = 0;
    double y = 0;
};

struct Outline {
    std::array<Vertex, 4> corners{};  ///< Clockwise from the top left.
    bool upright = true;              ///< If so, its corners stay those of a rectangle, on whole pixels.
    Shape shape = Shape::rectangle;
    std::optional<RegionId> region{};  ///< Unset for the filter's own shape.

    static Outline of(Rect area);
    void move_corner(int corner, Vertex to);

    /// An upright rectangle stays within a picture of `size`, and so does the centre of an ellipse.
    void move(Vertex by, Size size);
};

/// Whether the outlines lie on the picture that enters the filter, and not on the one that leaves it.
bool outlines_lie_on_input(const Filter& filter);

/// Whether the filter has outlines, or can be given a region.
bool can_have_outlines(const Filter& filter);

/// The filter's own shape, if it has one, and then its regions and clear zones where they are at `time`. `size` is
/// that of the picture that enters it.
std::vector<Outline> outlines_of(const Filter& filter, Size size, Time time);

/// Changes one, as of the frame that starts at `time`; a region one past the last is added. A shape that the filter
/// cannot take changes nothing.
void set_outline(Filter& filter, const Outline& outline, Size size, Time time, Time duration);

}  // namespace filterdeck
