#include "tests/support/host_image.hpp"

#include <algorithm>
#include <cstring>

#include "core/buffer_pool.hpp"
#include "tests/support/random.hpp"

namespace filterdeck::test {
namespace {

void copy_and_wait(Queue& queue, ImageView from, ImageView to) {
    queue.copy({from.data, from.pitch}, {to.data, to.pitch}, {from.row_bytes(), from.height});
    queue.finish();
}

/// The four bytes of a pixel, from 64 random bits.
std::uint32_t pixel_bits(Content content, Layout layout, Point at, std::uint64_t seed, std::uint64_t noise) {
    const auto low = static_cast<std::uint32_t>(noise);
    switch (content) {
        case Content::noise: return low;
        case Content::patches: {
            const std::uint64_t patch = Random(seed + (at.y / 29) * 1000 + at.x / 41).bits();
            return static_cast<std::uint32_t>(patch) ^ (low & 0x0F0F0F0F);
        }
        case Content::extremes: return (low & 0x01010101) * 255;
        case Content::sparse: {
            const unsigned chance = noise >> 56;
            const bool faint_area = (at.x / 53 + at.y / 31) % 2 == 0;
            const std::uint32_t kept = chance < 2 ? ~0U : faint_area || chance < 16 ? 0x03030303 : 0;
            return low & (layout == Layout::rgba ? kept | 0x00FFFFFF : kept);
        }
        case Content::white: break;
    }
    return ~0U;
}

}  // namespace

void set_pixel(ImageView view, int x, int y, Bytes pixel) {
    std::copy_n(pixel.begin(), bytes_per_pixel(view.layout), view.part({x, y, 1, 1}).data);
}

HostImage::HostImage(Size image_size, Layout image_layout)
    : size(image_size),
      layout(image_layout),
      bytes(static_cast<std::size_t>(size.width) * size.height * bytes_per_pixel(layout)) {}

ImageView HostImage::view() const {
    return {const_cast<std::uint8_t*>(bytes.data()), size.width * bytes_per_pixel(layout), size.width, size.height,
            layout};
}

Frame HostImage::frame() const {
    constexpr std::array formats = {PixelFormat::gray, PixelFormat::rgb, PixelFormat::rgbx, PixelFormat::rgba};
    const auto copy = std::make_shared<HostImage>(*this);
    return {.format = formats.at(static_cast<std::size_t>(layout)),
            .size = size,
            .planes = {Plane{copy->view().data, copy->view().pitch}},
            .owner = copy};
}

void paint(ImageView host, Content content, std::uint64_t seed) {
    Random random(seed);
    const int channels = bytes_per_pixel(host.layout);
    const std::uint32_t opaque = host.layout == Layout::rgbx ? 0xFF000000 : 0;
    for (int y = 0; y < host.height; ++y) {
        std::uint8_t* out = host.row(y);
        for (int x = 0; x < host.width; ++x, out += channels) {
            const std::uint32_t bits = pixel_bits(content, host.layout, {x, y}, seed, random.bits()) | opaque;
            if (channels == 4) {
                std::memcpy(out, &bits, 4);
            } else {
                for (int channel = 0; channel < channels; ++channel) out[channel] = bits >> 8 * channel;
            }
        }
    }
}

HostImage random_image(Size size, Layout layout, std::uint64_t seed, Content content) {
    HostImage image(size, layout);
    paint(image.view(), content, seed);
    return image;
}

Image upload(Backend& backend, Queue& queue, const HostImage& image) {
    Image device = BufferPool(backend, Memory::device).image(image.size, image.layout);
    copy_and_wait(queue, image.view(), device.view);
    return device;
}

HostImage download(Queue& queue, ImageView device) {
    HostImage image(device.size(), device.layout);
    copy_and_wait(queue, device, image.view());
    return image;
}

}  // namespace filterdeck::test
