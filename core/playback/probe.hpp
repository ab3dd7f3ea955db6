#pragma once

#include <array>
#include <vector>

#include "core/filter.hpp"
#include "core/playback/picture_reader.hpp"

namespace filterdeck {

using PixelBytes = std::array<std::uint8_t, 4>;

/// The arithmetic of a `convolve` filter at one pixel.
struct Probe {
    std::vector<PixelBytes> neighbours{};  ///< What lies under each weight, row by row.
    std::array<double, 3> sums{};          ///< Of red, green and blue times the weights as written.
};

/// `input` is the picture that enters the filter, in device memory.
Probe probe_convolution(const Filter& convolve, ImageView input, Point pixel, PictureReader& reader);

/// `view` is in host memory.
PixelBytes pixel_of(ImageView view, Point pixel);

}  // namespace filterdeck
