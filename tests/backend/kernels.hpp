#pragma once

#include <vector>

#include "tests/support/random.hpp"

namespace filterdeck::test {

enum class Weights : std::uint8_t {
    blur,       ///< None negative; they add up to 1, or to a gain near it.
    mixed,      ///< Of both signs, and add up to 1.
    zero_sum,   ///< An edge detector.
    whole,      ///< Small whole numbers, as typed with a divisor of 1.
    huge,       ///< Up to a million, of both signs.
    huge_blur,  ///< The same, none negative.
    tiny,       ///< None negative, and all far below what half precision holds.
    few,        ///< A blur that is mostly zeros.
    steep,      ///< A blur whose weights span four orders of magnitude.
    zeros,
};

std::vector<float> random_weights(Weights kind, int count, Random& random);

/// A Gaussian out to three sigmas.
std::vector<float> bell(int taps);

}  // namespace filterdeck::test
