#include "core/kernels/transforms.hpp"

#include <complex>
#include <numbers>

#include "core/limits.hpp"

namespace filterdeck {
namespace {

template <class Weight>
Kernel tabulated(Size size, Weight weight) {
    Kernel kernel{size.width, size.height, {}};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) kernel.weights.push_back(weight(x, y));
    }
    return kernel;
}

using Wave = std::complex<float>;

/// The Fourier transform of each row at `side` frequencies, transposed so that a second call does the columns.
std::vector<Wave> transform_rows(const std::vector<Wave>& rows, int width, int side) {
    const int height = static_cast<int>(rows.size()) / width;
    const int middle = side / 2;
    std::vector<Wave> result(static_cast<std::size_t>(side) * height);
    for (int frequency = 0; frequency < side; ++frequency) {
        for (int x = 0; x < width; ++x) {
            const Wave phase(std::polar(1.0, -2 * std::numbers::pi * (frequency - middle) * x / side));
            for (int y = 0; y < height; ++y) result[frequency * height + y] += rows[y * width + x] * phase;
        }
    }
    return result;
}

}  // namespace

Kernel transposed(const Kernel& kernel) {
    return tabulated({kernel.height, kernel.width}, [&](int x, int y) { return kernel.at(y, x); });
}

Kernel rotated(const Kernel& kernel) {
    return flipped_vertically(transposed(kernel));
}

Kernel flipped_horizontally(const Kernel& kernel) {
    return tabulated({kernel.width, kernel.height}, [&](int x, int y) { return kernel.at(kernel.width - 1 - x, y); });
}

Kernel flipped_vertically(const Kernel& kernel) {
    return tabulated({kernel.width, kernel.height}, [&](int x, int y) { return kernel.at(x, kernel.height - 1 - y); });
}

Kernel resized(const Kernel& kernel, Size size) {
    size = {std::clamp(size.width, 1, max_kernel_side), std::clamp(size.height, 1, max_kernel_side)};
    return tabulated(size, [&](int x, int y) {
        x += kernel.width / 2 - size.width / 2;
        y += kernel.height / 2 - size.height / 2;
        return x >= 0 && x < kernel.width && y >= 0 && y < kernel.height ? kernel.at(x, y) : 0.0F;
    });
}

std::vector<float> frequency_response(const Kernel& kernel, int side) {
    const std::vector<Wave> weights(kernel.weights.begin(), kernel.weights.end());
    std::vector<float> gains;
    for (const Wave wave : transform_rows(transform_rows(weights, kernel.width, side), kernel.height, side)) {
        gains.push_back(std::abs(wave));
    }
    return gains;
}

}  // namespace filterdeck
