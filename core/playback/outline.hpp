#pragma once

#include <array>
#include <vector>

#include "core/filter.hpp"
#include "core/geometry.hpp"

// A filter's geometry as shapes to drag: the corners of `warp`, the rectangle of `crop`, and regions.
namespace filterdeck {

/// In pixels from the picture's top left corner.
struct Vertex {
    double x = 0;
    double y = 0;
};

struct Outline {
    std::array<Vertex, 4> corners{};  ///< Clockwise from the top left.
    bool rectangle = true;            ///< If so, it stays one, on whole pixels and within the picture.

    static Outline of(Rect area);
    void move_corner(int corner, Vertex to);
};

/// Whether the outlines lie on the picture that enters the filter, and not on the one that leaves it.
bool outlines_lie_on_input(const Filter& filter);

/// Whether the filter has outlines, or can be given a region.
bool can_have_outlines(const Filter& filter);

/// The filter's own shape, if it has one, and then its regions. `size` is that of the picture that enters it.
std::vector<Outline> outlines_of(const Filter& filter, Size size);

/// Changes the one at `index`; one past the last adds a region. A shape that the filter cannot take changes nothing.
void set_outline(Filter& filter, std::size_t index, const Outline& outline, Size size);

}  // namespace filterdeck
