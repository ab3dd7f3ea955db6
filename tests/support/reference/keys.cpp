#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "tests/support/reference/parts.hpp"

namespace filterdeck::test {
namespace {

/// A colour in the plane across the greys, with red on the real axis.
using Chroma = std::complex<double>;

Chroma axis_of(int channel) {
    return std::polar(std::sqrt(2.0 / 3), channel * 2 * std::numbers::pi / 3);
}

Chroma chroma_of(const Pixel& pixel) {
    return pixel[0] * axis_of(0) + pixel[1] * axis_of(1) + pixel[2] * axis_of(2);
}

double rising(double value, double from, double to) {
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

double skin_likeness(Chroma chroma) {
    const Chroma skin = chroma_of({0.74, -0.07, -0.67, 0});
    return std::pow(std::clamp(std::abs(skin) * std::cos(std::arg(chroma) - std::arg(skin)), 0.0, 1.0), 4);
}

struct BorderSample {
    Pixel pixel;
    double angle;
    double weight;
};

std::vector<BorderSample> border_samples(ImageView picture) {
    std::vector<BorderSample> samples;
    const auto take = [&](double x, double y, double say) {
        const Pixel pixel = read(picture, static_cast<int>(x * picture.width), static_cast<int>(y * picture.height));
        const Chroma chroma = chroma_of(pixel);
        const double weight = say * rising(std::abs(chroma), 16, 40) * (1 - 0.9 * skin_likeness(chroma));
        if (weight * pixel[3] > 0) samples.push_back({pixel, std::arg(chroma), weight * pixel[3] / 255});
    };
    for (int step = 0; step < 64; ++step) {
        const double along = (step + 0.5) / 64;
        const double depth = std::array{1, 6, 11, 16}[step % 4] / 128.0;
        take(along, depth, 1);
        take(depth, along, 1);
        take(1 - depth, along, 1);
        take(along, 1 - depth, 0.3);
    }
    return samples;
}

Pixel without_screen(const ChromaKey& op, const Pixel& screen, Pixel pixel) {
    const double strength = screen[3] / 255;
    const auto [chroma, angle] = std::pair(std::abs(chroma_of(screen)), std::arg(chroma_of(screen)));
    double distance = std::hypot(pixel[0] - screen[0], pixel[1] - screen[1], pixel[2] - screen[2]) / 128;
    const auto kept = [&] { return rising(distance, op.tolerance, op.tolerance + op.softness); };
    if (chroma >= 16) {
        const Chroma turned = chroma_of(pixel) * std::polar(1.0, -angle);
        const double narrowing =
            4 * skin_likeness(chroma_of(screen)) + std::sin(3 * angle) * (turned.imag() > 0 ? 0.5 : -0.5);
        const double light = std::max({pixel[0], pixel[1], pixel[2]}) / std::max({screen[0], screen[1], screen[2]});
        const double astray = std::max(std::abs(turned.imag()) - 0.06 * std::abs(turned.real()), 0.0);
        distance = 1 - (turned.real() - (1 + narrowing) * astray) / (chroma * std::clamp(light, 0.5, 1.0));
        const double excess = std::max(turned.real() - (0.62 + narrowing) * std::abs(turned.imag()) * kept(), 0.0);
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] -= strength * op.spill * excess * (axis_of(channel) * std::polar(1.0, -angle)).real();
    }
    pixel[3] *= 1 - strength * (1 - kept());
    return pixel;
}

}  // namespace

Reference expect(const FindScreen& /*op*/, const Job& job, Rect /*area*/) {
    const std::vector<BorderSample> samples = border_samples(job.source);
    Pixel sum = {};
    double votes = 0;
    for (const BorderSample& sample : samples) {
        double support = 0;
        for (const BorderSample& other : samples)
            support += other.weight * std::pow(std::max(std::cos(other.angle - sample.angle), 0.0), 32);
        const double vote = sample.weight * std::pow(std::max(support, 1.0), 16);
        add(sum, vote, {sample.pixel[0], sample.pixel[1], sample.pixel[2], support});
        votes += vote;
    }
    Pixel mean = {};
    if (votes > 0) add(mean, 1 / votes, sum);
    mean[3] = 255 * rising(mean[3], 2, 6);
    return [mean](int, int) { return Expected{.exact = mean, .any_color = mean[3] < 0.501}; };
}

Reference expect(const ChromaKey& op, const Job& job, Rect /*area*/) {
    return [=, screen = read(job.second, 0, 0)](int x, int y) {
        return Expected{without_screen(op, screen, read(job.source, x, y))};
    };
}

Reference expect(const Difference& op, const Job& job, Rect /*area*/) {
    return [=](int x, int y) {
        const Pixel pixel = read(job.source, x, y);
        const Pixel plate = read(job.second, x, y);
        const auto with_plate = [&](const Pixel& of) {
            return of[0] * plate[0] + of[1] * plate[1] + of[2] * plate[2] + 1;
        };
        Pixel rest = pixel;
        add(rest, -std::clamp(with_plate(pixel) / with_plate(plate), 1.0 - op.shadows, 1.0 + op.shadows), plate);
        const double distance = std::hypot(rest[0], rest[1], rest[2]) / std::numbers::sqrt3;
        const double gray = 255 * rising(distance, op.tolerance, op.tolerance + op.softness);
        return Expected{.exact = {gray, gray, gray, 255}, .exact_alpha = true};
    };
}

Reference expect(const Cut& op, const Job& job, Rect /*area*/) {
    return [=](int x, int y) {
        Pixel pixel = read(job.source, x, y);
        pixel[3] *= rising(read(job.second, x, y)[op.by_alpha ? 3 : 0], op.clear, op.solid);
        return Expected{pixel};
    };
}

Reference expect(const Underlay& op, const Job& job, Rect /*area*/) {
    return [=, under = read(job.second, 0, 0)](int x, int y) {
        const Pixel pixel = read(job.source, x, y);
        const double share = rising(pixel[3], 0, op.solid);
        Pixel sum = {};
        add(sum, share, pixel);
        add(sum, 1 - share, under);
        return Expected{.exact = {sum[0], sum[1], sum[2], 255}, .exact_alpha = true};
    };
}

}  // namespace filterdeck::test
