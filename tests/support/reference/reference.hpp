#pragma once

#include <array>
#include <functional>

#include "core/frame.hpp"
#include "core/ops.hpp"

// What each op should give, in plain double precision and sharing no arithmetic with the back ends.
// Every view here is in host memory.
namespace filterdeck::test {

/// Red, green, blue and alpha.
using Pixel = std::array<double, 4>;

/// A pixel before rounding. A result is right within `tolerance` of the rounded range from `low` to `high`.
struct Expected {
    Pixel exact{};
    Pixel low = exact;
    Pixel high = exact;
    int tolerance = 1;
    bool exact_alpha = false;
    bool any_color = false;  ///< Under alpha 0.

    /// Also accepts what the op gives for an input that is off by as much as it may be.
    void allow(const Expected& other);
};

/// Gives the pixel at (x, y) of an op's result on the whole source.
using Reference = std::function<Expected(int x, int y)>;

/// Good for `area` of the result only, and costs only that area.
Reference reference_for(const Op& op, const Job& job, Rect area);

Reference unpacked_reference(const Frame& frame);

/// The sample of a component that pixel (x, y) of a frame has, and the one that packing `source` should put there.
int sample_at(const Frame& frame, int component, int x, int y);
double packed_sample(ImageView source, const Frame& frame, int component, int x, int y);

}  // namespace filterdeck::test
