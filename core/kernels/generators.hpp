#pragma once

#include <vector>

#include "core/kernel.hpp"

// Kernels from a formula. Each is as large as its shape needs, up to the limit, and a blur's weights sum to 1.
namespace filterdeck {

/// 2 * ceil(3 * sigma) + 1 weights that sum to 1.
std::vector<float> gaussian_taps(double sigma);

Kernel gaussian_kernel(double sigma);

/// The Gaussian of `sigma` less that of `wider_sigma`; its weights sum to 0.
Kernel difference_of_gaussians_kernel(double sigma, double wider_sigma);

/// An even disc with a smooth rim, as of a lens out of focus.
Kernel disc_kernel(double radius);

/// A line `length` pixels long, `angle` degrees anticlockwise from level.
Kernel motion_kernel(double length, double angle);

}  // namespace filterdeck
