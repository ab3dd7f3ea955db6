#include "core/pixel/yuv.hpp"

namespace filterdeck {
namespace {

struct Coding {
    float red, green, blue;  // Their shares of luma.
    float black, middle;     // The codes of no luma and no chroma.
    float luma_unit;         // Codes per step of the 0 to 255 scale.
    float chroma_unit;
};

Coding coding(int bits, ColorTags tags) {
    const float red = tags.matrix == YuvMatrix::bt601 ? 0.299F : tags.matrix == YuvMatrix::bt709 ? 0.2126F : 0.2627F;
    const float blue = tags.matrix == YuvMatrix::bt601 ? 0.114F : tags.matrix == YuvMatrix::bt709 ? 0.0722F : 0.0593F;
    const auto depth = static_cast<float>(1 << (bits - 8));
    const float full_unit = (256 * depth - 1) / 255;
    if (tags.full_range) return {red, 1 - red - blue, blue, 0, 128 * depth, full_unit, full_unit};
    return {red, 1 - red - blue, blue, 16 * depth, 128 * depth, 219 * depth / 255, 224 * depth / 255};
}

/// From one coding's Y, U and V to another's.
ColorMatrix recoding(const Coding& from, const Coding& to) {
    const float y = to.luma_unit / from.luma_unit;
    const float uv = to.chroma_unit / from.chroma_unit;
    const float uv_offset = to.middle - uv * from.middle;
    return {{{y, 0, 0, to.black - y * from.black}, {0, uv, 0, uv_offset}, {0, 0, uv, uv_offset}}};
}

}  // namespace

ColorMatrix decoding_matrix(PixelFormat format, ColorTags tags) {
    if (!describe(format).yuv) return {};
    const Coding c = coding(describe(format).bits, tags);
    if (tags.keep_yuv) return recoding(c, coding(8, {}));
    const float y = 1 / c.luma_unit;
    const float u = 2 * (1 - c.blue) / c.chroma_unit;
    const float v = 2 * (1 - c.red) / c.chroma_unit;
    ColorMatrix matrix{{{y, 0, v, 0}, {y, -u * c.blue / c.green, -v * c.red / c.green, 0}, {y, u, 0, 0}}};
    for (auto& row : matrix.rows) row[3] = -(row[0] * c.black + (row[1] + row[2]) * c.middle);
    return matrix;
}

ColorMatrix encoding_matrix(PixelFormat format, ColorTags tags) {
    if (!describe(format).yuv) return {};
    const Coding c = coding(describe(format).bits, tags);
    if (tags.keep_yuv) return recoding(coding(8, {}), c);
    const float y = c.luma_unit;
    const float u = c.chroma_unit / (2 * (1 - c.blue));
    const float v = c.chroma_unit / (2 * (1 - c.red));
    return {{{y * c.red, y * c.green, y * c.blue, c.black},
             {-u * c.red, -u * c.green, u * (1 - c.blue), c.middle},
             {v * (1 - c.red), -v * c.green, -v * c.blue, c.middle}}};
}

}  // namespace filterdeck
