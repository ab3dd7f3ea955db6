#pragma once

#include "ui/session.hpp"
#include "ui/viewer/placement.hpp"

// What lies over the picture to tell of its pixels.
namespace filterdeck {

/// Lines between the pixels, and their values, once they are large enough. `picture` is in device memory.
void draw_pixel_values(ImageView picture, const Placement& placement, Box clip, PictureReader& reader);

void draw_histogram(const Histogram& counts, Box area);

/// The pixel under the mouse and, for a `convolve` filter, how it came about; in a corner of `area`.
void draw_probe(Session& session, const Placement& placement, Box area);

}  // namespace filterdeck
