#include <algorithm>
#include <cmath>

#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

/// ITU-R BT.601, 709 and 2020: the shares of red and blue in luma, and how luma and chroma become codes.
struct Coding {
    double red, blue, green;
    double black, luma_span, gray, chroma_span;

    explicit Coding(const Frame& frame) {
        const auto matrix = static_cast<std::size_t>(frame.color.matrix);
        red = std::array{0.299, 0.2126, 0.2627}.at(matrix);
        blue = std::array{0.114, 0.0722, 0.0593}.at(matrix);
        green = 1 - red - blue;
        const int codes = 1 << describe(frame.format).bits;
        gray = codes / 2.0;
        black = frame.color.full_range ? 0 : codes * 16.0 / 256;
        luma_span = frame.color.full_range ? codes - 1 : codes * 219.0 / 256;
        chroma_span = frame.color.full_range ? codes - 1 : codes * 224.0 / 256;
    }

    Pixel decode(Pixel codes) const {
        const double luma = (codes[0] - black) / luma_span;
        const double b = luma + 2 * (1 - blue) * (codes[1] - gray) / chroma_span;
        const double r = luma + 2 * (1 - red) * (codes[2] - gray) / chroma_span;
        return {255 * r, 255 * (luma - red * r - blue * b) / green, 255 * b, codes[3]};
    }

    Pixel encode(Pixel rgb) const {
        const double luma = (red * rgb[0] + green * rgb[1] + blue * rgb[2]) / 255;
        return {black + luma_span * luma, gray + chroma_span * (rgb[2] / 255 - luma) / (2 * (1 - blue)),
                gray + chroma_span * (rgb[0] / 255 - luma) / (2 * (1 - red)), rgb[3]};
    }
};

/// ITU-R BT.2100, to display light in which 1 is SDR white of 203 cd/m2, on a display of 1000.
Pixel display_light(Pixel coded, Transfer transfer) {
    Pixel light = {};
    for (int channel = 0; channel < 3; ++channel) {
        const double signal = std::clamp(coded[channel] / 255, 0.0, 1.0);
        if (transfer == Transfer::pq) {
            const double root = std::pow(signal, 32.0 / 2523);
            light[channel] =
                std::pow(std::max(root - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
        } else {
            light[channel] =
                signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
        }
    }
    const double luminance = 0.2627 * light[0] + 0.678 * light[1] + 0.0593 * light[2];
    Pixel scaled = {};
    add(scaled, (transfer == Transfer::pq ? 10000 : 1000 * std::pow(luminance, 0.2)) / 203, light);
    return scaled;
}

Expected tone_mapped(Pixel coded, Transfer transfer) {
    const Pixel wide = display_light(coded, transfer);
    Pixel light = {};  // In BT.709's primaries, by ITU-R BT.2407.
    add(light, wide[0], {1.6605, -0.1246, -0.0182, 0});
    add(light, wide[1], {-0.5876, 1.1329, -0.1006, 0});
    add(light, wide[2], {-0.0728, -0.0083, 1.1187, 0});

    // Above a half, the brightest channel follows the hyperbola of slope 1 that takes the peak to 1.
    const double brightest = std::max({light[0], light[1], light[2]});
    const double shoulder = 0.5 + 1 / (1 / (brightest - 0.5) + 2 - 1 / (1000.0 / 203 - 0.5));
    const double gain = brightest > 0.5 ? std::min(shoulder, 1.0) / brightest : 1;
    const auto encode = [&](double error) {
        const auto channel = [&](int at) {
            return 255 * std::pow(std::clamp((light[at] + error) * gain, 0.0, 1.0), 1 / 2.4);
        };
        return Pixel{channel(0), channel(1), channel(2), coded[3]};
    };
    // At the gamut's edge large terms cancel, and the gamma curve magnifies what single precision leaves of them.
    const double error = 2e-4 * brightest;
    return {.exact = encode(0), .low = encode(-error), .high = encode(error), .exact_alpha = true};
}

Size pixels_per_sample(const FormatInfo& info, int component) {
    return component == 1 || component == 2 ? Size{1 << info.chroma_shift_x, 1 << info.chroma_shift_y} : Size{1, 1};
}

}  // namespace

int sample_at(const Frame& frame, int component, int x, int y) {
    const FormatInfo& info = describe(frame.format);
    const auto [plane, offset, step] = info.components[component];
    const Size shared = pixels_per_sample(info, component);
    const std::ptrdiff_t row = y / shared.height;
    const std::uint8_t* at =
        frame.planes[plane].data + row * frame.planes[plane].pitch + offset + x / shared.width * step;
    return info.bits == 8 ? at[0] : (at[0] + 256 * at[1]) >> info.sample_shift;
}

Reference unpacked_reference(const Frame& frame) {
    return [frame, info = describe(frame.format), coding = Coding(frame)](int x, int y) {
        Pixel pixel = {0, 0, 0, 255};
        for (int index = 0; index < (info.has_alpha ? 4 : 3); ++index) pixel[index] = sample_at(frame, index, x, y);
        if (info.yuv) pixel = coding.decode(pixel);
        if (frame.color.transfer != Transfer::sdr) return tone_mapped(pixel, frame.color.transfer);
        return Expected{.exact = pixel, .tolerance = info.yuv ? 1 : 0, .exact_alpha = true};
    };
}

double packed_sample(ImageView source, const Frame& frame, int component, int x, int y) {
    const FormatInfo& info = describe(frame.format);
    const auto [across, down] = pixels_per_sample(info, component);
    Pixel mean = {};
    for (int index = 0; index < across * down; ++index) {
        const Pixel pixel = read(source, x - x % across + index % across, y - y % down + index / across);
        const double cover = info.has_alpha ? 1 : pixel[3] / 255;
        add(mean, 1.0 / (across * down),
            {pixel[0] * cover, pixel[1] * cover, pixel[2] * cover, info.has_alpha ? pixel[3] : 255});
    }
    if (frame.format == PixelFormat::gray) return mean[0];
    return std::clamp((info.yuv ? Coding(frame).encode(mean) : mean)[component], 0.0, (1 << info.bits) - 1.0);
}

}  // namespace filterdeck::test
