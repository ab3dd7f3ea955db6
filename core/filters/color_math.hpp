#pragma once

#include "core/pixel/color.hpp"

namespace filterdeck::filters {

/// Scales a colour's distance from grey and turns it, from red towards green, at constant BT.709 luma.
ColorMatrix chroma_matrix(double saturation, double hue_degrees);

}  // namespace filterdeck::filters
