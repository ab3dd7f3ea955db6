#include "tests/backend/guarded_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace filterdeck::test {
namespace {

constexpr std::uint8_t guard_byte = 0xA5;

}  // namespace

GuardedImage::GuardedImage(Backend& backend, const Shape& shape, Random& random) : shape_(shape) {
    int pitch = shape.size.width * bytes_per_pixel(shape.layout);
    if (shape.placement == Placement::aligned) pitch = round_up(pitch, 128);
    if (shape.placement == Placement::askew) {
        left_bytes_ = shape.alignment * random.between(0, 17);
        pitch += left_bytes_ + shape.alignment * random.between(1, 17);
    }
    host_ = HostImage({pitch, shape.size.height + 2 * shape.guard_rows}, Layout::gray);
    std::memset(host_.bytes.data(), guard_byte, host_.bytes.size());
    device_ = backend.allocate(Memory::device, host_.bytes.size());
}

ImageView GuardedImage::view_of(std::uint8_t* buffer) const {
    const int pitch = host_.size.width;
    return {buffer + shape_.guard_rows * pitch + left_bytes_, pitch, shape_.size.width, shape_.size.height,
            shape_.layout};
}

void GuardedImage::upload(Queue& queue) const {
    queue.copy({host_.view().data, host_.size.width}, {device_.get(), host_.size.width}, host_.size);
}

void GuardedImage::download(Queue& queue) {
    queue.copy({device_.get(), host_.size.width}, {host_.view().data, host_.size.width}, host_.size);
    queue.finish();
}

std::string GuardedImage::find_damage() const {
    const ImageView view = host();
    for (int y = -shape_.guard_rows; y < view.height + shape_.guard_rows; ++y) {
        for (int at = -left_bytes_; at < view.pitch - left_bytes_; ++at) {
            if (at == 0 && y >= 0 && y < view.height) {
                at = view.row_bytes() - 1;
            } else if (view.row(y)[at] != guard_byte) {
                return fmt::format("wrote outside the view, at byte {} of row {}", at, y);
            }
        }
    }
    return {};
}

std::string GuardedImage::describe() const {
    constexpr std::array layouts = {"gray", "rgb", "rgbx", "rgba"};
    const ImageView view = device();
    return fmt::format("{} {}x{} pitch {} address%128={}", layouts.at(static_cast<std::size_t>(view.layout)),
                       view.width, view.height, view.pitch, reinterpret_cast<std::uintptr_t>(view.data) % 128);
}

}  // namespace filterdeck::test
