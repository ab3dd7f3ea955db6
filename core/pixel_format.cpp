#include "core/pixel_format.hpp"

#include <array>

namespace filterdeck {
namespace {

constexpr FormatInfo planar(int shift_x, int shift_y, int bits, bool alpha = false) {
    const int step = bits > 8 ? 2 : 1;
    return {.has_alpha = alpha,
            .chroma_shift_x = shift_x,
            .chroma_shift_y = shift_y,
            .bits = bits,
            .planes = alpha ? 4 : 3,
            .components = {{0, 0, step}, {1, 0, step}, {2, 0, step}, {3, 0, step}}};
}

constexpr FormatInfo semi_planar(int bits) {
    const int step = bits > 8 ? 2 : 1;
    return {.chroma_shift_x = 1,
            .chroma_shift_y = 1,
            .bits = bits,
            .sample_shift = 8 * step - bits,
            .planes = 2,
            .components = {{0, 0, step}, {1, 0, 2 * step}, {1, step, 2 * step}}};
}

constexpr FormatInfo interleaved(int step, int red, int green, int blue, bool alpha = false) {
    return {.yuv = false,
            .has_alpha = alpha,
            .components = {{0, red, step}, {0, green, step}, {0, blue, step}, {0, 3, step}}};
}

// In the order of PixelFormat.
constexpr std::array formats = {
    semi_planar(8),
    planar(1, 1, 8),
    planar(1, 0, 8),
    planar(0, 0, 8),
    planar(1, 1, 8, true),
    FormatInfo{.chroma_shift_x = 1, .components = {{0, 0, 2}, {0, 1, 4}, {0, 3, 4}}},
    semi_planar(10),
    planar(1, 1, 10),
    planar(1, 0, 10),
    planar(0, 0, 10),
    interleaved(1, 0, 0, 0),
    interleaved(3, 0, 1, 2),
    interleaved(3, 2, 1, 0),
    interleaved(4, 0, 1, 2),
    interleaved(4, 0, 1, 2, true),
    interleaved(4, 2, 1, 0, true),
};
static_assert(formats.size() == static_cast<std::size_t>(PixelFormat::bgra) + 1);

}  // namespace

const FormatInfo& describe(PixelFormat format) {
    return formats.at(static_cast<std::size_t>(format));
}

Size plane_extent(PixelFormat format, int plane, Size size) {
    const FormatInfo& info = describe(format);
    const Component& chroma = info.components[1];
    if (chroma.plane == plane || info.components[2].plane == plane) {
        return {divide_up(size.width, 1 << info.chroma_shift_x) * chroma.step,
                divide_up(size.height, 1 << info.chroma_shift_y)};
    }
    return {size.width * info.components[0].step, size.height};
}

}  // namespace filterdeck
