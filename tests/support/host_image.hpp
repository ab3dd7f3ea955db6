#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/backend.hpp"

namespace filterdeck::test {

using Bytes = std::array<int, 4>;

/// The red, green, blue and alpha of a pixel in host memory; an rgbx pixel gives its fourth byte as it is.
inline Bytes pixel_at(ImageView view, int x, int y) {
    const std::uint8_t* at = view.row(y) + x * bytes_per_pixel(view.layout);
    if (view.layout == Layout::gray) return {at[0], at[0], at[0], 255};
    return {at[0], at[1], at[2], view.layout == Layout::rgb ? 255 : at[3]};
}

/// Stores as many channels as the layout has.
void set_pixel(ImageView view, int x, int y, Bytes pixel);

/// Pixels in ordinary memory, with no gap between rows.
struct HostImage {
    Size size{};
    Layout layout = Layout::rgbx;
    std::vector<std::uint8_t> bytes{};

    HostImage() = default;
    HostImage(Size image_size, Layout image_layout);

    /// Like every view, it does not carry constness.
    ImageView view() const;
    Bytes at(int x, int y) const { return pixel_at(view(), x, y); }

    /// The same pixels as a source would deliver them. The frame owns a copy.
    Frame frame() const;

    bool operator==(const HostImage&) const = default;
};

enum class Content : std::uint8_t {
    noise,
    patches,   ///< Large areas of one colour with a little noise: unlike noise, still uneven after a wide blur.
    extremes,  ///< Each value is 0 or 255.
    sparse,    ///< Alpha is mostly 0 or barely more; without alpha, the colour is.
    white,
};

void paint(ImageView host, Content content, std::uint64_t seed);
HostImage random_image(Size size, Layout layout, std::uint64_t seed, Content content = Content::noise);

/// These wait for the queue.
Image upload(Backend& backend, Queue& queue, const HostImage& image);
HostImage download(Queue& queue, ImageView device);

}  // namespace filterdeck::test
