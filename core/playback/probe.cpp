#include "core/playback/probe.hpp"

#include <algorithm>

namespace filterdeck {
namespace {

/// The pixels of one axis that a kernel reads, and the span that holds them all.
struct Reads {
    std::vector<int> indices;
    int first;
    int last;

    Reads(int center, int taps, int length, Border border) : first(center), last(center) {
        for (int tap = 0; tap < taps; ++tap) {
            const int index = indices.emplace_back(border_index(center + tap - taps / 2, length, border));
            if (index >= 0) first = std::min(first, index);
            last = std::max(last, index);
        }
    }
};

}  // namespace

Probe probe_convolution(const Filter& convolve, ImageView input, Point pixel, PictureReader& reader) {
    const auto& kernel = convolve.get<Kernel>("kernel");
    const auto border = convolve.choice<Border>("border");
    const Reads across(pixel.x, kernel.width, input.width, border);
    const Reads down(pixel.y, kernel.height, input.height, border);
    const Image patch =
        reader.read(input.part({across.first, down.first, across.last - across.first + 1, down.last - down.first + 1}));

    Probe probe;
    for (const int y : down.indices) {
        for (const int x : across.indices) {
            const PixelBytes value =
                x < 0 || y < 0 ? PixelBytes{} : pixel_of(patch.view, {x - across.first, y - down.first});
            const double weight = kernel.weights[probe.neighbours.size()];
            for (int channel = 0; channel < 3; ++channel) probe.sums[channel] += weight * value[channel];
            probe.neighbours.push_back(value);
        }
    }
    return probe;
}

PixelBytes pixel_of(ImageView view, Point pixel) {
    const std::uint8_t* bytes = view.part({pixel.x, pixel.y, 1, 1}).data;
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

}  // namespace filterdeck
