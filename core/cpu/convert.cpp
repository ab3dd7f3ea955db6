#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/cpu/block.hpp"
#include "core/cpu/mat.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"
#include "core/pixel/yuv.hpp"

namespace filterdeck::cpu {
namespace {

/// The samples of one component of a YUV frame, from a pixel onwards.
struct Samples {
    std::uint8_t* first;
    int step;
    int count;
    bool shared;  ///< Each belongs to two pixels of the row.
    int bits;
    int shift;
};

Samples samples_at(const Frame& frame, int index, Point position, int pixels) {
    const FormatInfo& info = describe(frame.format);
    const Component& component = info.components[index];
    const bool chroma = index == 1 || index == 2;
    const int shift_x = chroma ? info.chroma_shift_x : 0;
    const std::ptrdiff_t row = position.y >> (chroma ? info.chroma_shift_y : 0);
    const Plane& plane = frame.planes[component.plane];
    return {.first = plane.data + row * plane.pitch + component.offset + (position.x >> shift_x) * component.step,
            .step = component.step,
            .count = divide_up(pixels, 1 << shift_x),
            .shared = shift_x > 0,
            .bits = info.bits,
            .shift = info.sample_shift};
}

/// Calls body(a sample, the step as a constant).
template <class Body>
void with_sample_type(const Samples& samples, const Body& body) {
    using Two = std::integral_constant<int, 2>;
    using Four = std::integral_constant<int, 4>;
    if (samples.bits > 8) return samples.step == 2 ? body(std::uint16_t{}, Two{}) : body(std::uint16_t{}, Four{});
    if (samples.step == 1) return body(std::uint8_t{}, std::integral_constant<int, 1>{});
    return samples.step == 2 ? body(std::uint8_t{}, Two{}) : body(std::uint8_t{}, Four{});
}

FILTERDECK_VECTORIZED void read_samples(const Samples samples, float* __restrict pixels) {
    with_sample_type(samples, [&]<class Sample>(Sample, auto step) {
        const int shift = sizeof(Sample) > 1 ? samples.shift : 0;
        const auto read = [&](int x) { return static_cast<float>(load<Sample>(samples.first + x * step) >> shift); };
        if (samples.shared) {
            for (int x = 0; x < samples.count; ++x) pixels[2 * x] = pixels[2 * x + 1] = read(x);
        } else {
            for (int x = 0; x < samples.count; ++x) pixels[x] = read(x);
        }
    });
}

/// Shared samples take the mean of their pixels in `upper` and `lower`, which may be the same row.
FILTERDECK_VECTORIZED void write_samples(const Samples samples, const float* __restrict upper,
                                         const float* __restrict lower) {
    with_sample_type(samples, [&]<class Sample>(Sample, auto step) {
        const int shift = sizeof(Sample) > 1 ? samples.shift : 0;
        const auto write = [&](int x, float value) {
            const int code = to_code(value, (1 << samples.bits) - 1);
            store(samples.first + x * step, static_cast<Sample>(code << shift));
        };
        if (samples.shared) {
            for (int x = 0; x < samples.count; ++x) {
                write(x, ((upper[2 * x] + lower[2 * x]) + (upper[2 * x + 1] + lower[2 * x + 1])) / 4);
            }
        } else {
            for (int x = 0; x < samples.count; ++x) write(x, upper[x]);
        }
    });
}

/// The pixels of an RGB frame, whose red and blue may be in each other's place.
ImageView rgb_view(const Frame& frame) {
    const FormatInfo& info = describe(frame.format);
    const int step = info.components[0].step;
    const Layout layout = info.has_alpha ? Layout::rgba
                          : step == 1    ? Layout::gray
                          : step == 3    ? Layout::rgb
                                         : Layout::rgbx;
    return {frame.planes[0].data, frame.planes[0].pitch, frame.size.width, frame.size.height, layout};
}

/// OpenCV's conversion to RGBA, for a format that needs only its bytes moved.
std::optional<cv::ColorConversionCodes> reordering(PixelFormat format) {
    switch (format) {
        case PixelFormat::gray: return cv::COLOR_GRAY2RGBA;
        case PixelFormat::rgb: return cv::COLOR_RGB2RGBA;
        case PixelFormat::bgr: return cv::COLOR_BGR2RGBA;
        case PixelFormat::bgra: return cv::COLOR_BGRA2RGBA;
        default: return std::nullopt;
    }
}

void swap_if_blue_first(const Frame& frame, Block& block) {
    if (describe(frame.format).components[0].offset > 0) std::swap(block.r, block.b);
}

void read_yuv(const Frame& frame, Point position, Block& block) {
    float* const channels[] = {block.r, block.g, block.b, block.alpha};
    const int components = describe(frame.format).has_alpha ? 4 : 3;
    for (int index = 0; index < components; ++index) {
        read_samples(samples_at(frame, index, position, block.count), channels[index]);
    }
}

FILTERDECK_VECTORIZED void lay_over_black(Block& block) {
    const int count = block.padded_count();
    for (int x = 0; x < count; ++x) block.set(x, mix(Rgb{}, block.color(x), block.alpha[x] / 255));
}

/// Loads `count` pixels as a frame of `format` shows them, repeating the source's last row and column.
void load_for_packing(ImageView source, Point position, int count, PixelFormat format, Block& block) {
    thread_local BorderedReader reader;
    block.count = count;
    load_block(reader.read(source, {position.x, position.y, count, 1}, Border::replicate), {}, block);
    if (count % 2 == 1) block.set(count, block.pixel(count - 1));
    if (source.layout == Layout::rgba && !describe(format).has_alpha) lay_over_black(block);
}

/// Packs an area no wider than a block, whose corner is on even coordinates.
void pack_yuv(ImageView source, const Frame& frame, Rect area) {
    const FormatInfo& info = describe(frame.format);
    const ColorMatrix matrix = encoding_matrix(frame.format, frame.color);
    const auto write = [&](int component, int y, const float* upper, const float* lower) {
        write_samples(samples_at(frame, component, {area.x, y}, area.width), upper, lower);
    };
    Block rows[2];
    const int end = area.y + area.height;
    for (int top = area.y; top < end; top += 1 << info.chroma_shift_y) {
        const int count = std::min(1 << info.chroma_shift_y, end - top);
        for (int row = 0; row < count; ++row) {
            Block& block = rows[row];
            load_for_packing(source, {area.x, top + row}, area.width, frame.format, block);
            apply(matrix, block);
            write(0, top + row, block.r, block.r);
            if (info.has_alpha) write(3, top + row, block.alpha, block.alpha);
        }
        write(1, top, rows[0].g, rows[count - 1].g);
        write(2, top, rows[0].b, rows[count - 1].b);
    }
}

void pack_rgb(ImageView source, const Frame& frame, Rect area) {
    for_each_block(area, [&](Block& block, Point position) {
        load_for_packing(source, position, block.count, frame.format, block);
        swap_if_blue_first(frame, block);
        store_block(block, rgb_view(frame), position);
    });
}

}  // namespace

void unpack(const Frame& frame, const PixelProgram& program, ImageView target) {
    const FormatInfo& info = describe(frame.format);
    const ColorMatrix matrix = decoding_matrix(frame.format, frame.color);
    if (const auto code = reordering(frame.format);
        code && program.steps.empty() && frame.color.transfer == Transfer::sdr) {
        return cv::cvtColor(as_mat(rgb_view(frame)), as_mat(target), *code);
    }
    if (!info.has_alpha) target.layout = Layout::rgbx;
    for_each_tile(frame.size, band, [&](Rect area) {
        for_each_block(area, [&](Block& block, Point position) {
            if (info.yuv) {
                read_yuv(frame, position, block);
                apply(matrix, block);
            } else {
                load_block(rgb_view(frame), position, block);
                swap_if_blue_first(frame, block);
            }
            apply_tone_map(frame.color.transfer, block);
            apply(program, block);
            store_block(block, target, position);
        });
    });
}

void pack(ImageView source, const Frame& frame) {
    if (describe(frame.format).yuv) {
        for_each_tile(frame.size, {Block::capacity, band.height}, [&](Rect area) { pack_yuv(source, frame, area); });
    } else {
        for_each_tile(frame.size, band, [&](Rect area) { pack_rgb(source, frame, area); });
    }
}

}  // namespace filterdeck::cpu
