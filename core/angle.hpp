#pragma once

#include <cmath>
#include <numbers>

namespace filterdeck {

struct Turn {
    double cosine = 1;
    double sine = 0;
};

/// Exact at quarter turns, so that they move whole pixels.
inline Turn turn_of(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    const Turn turn{std::cos(radians), std::sin(radians)};
    return std::fmod(degrees, 90) == 0 ? Turn{std::round(turn.cosine), std::round(turn.sine)} : turn;
}

}  // namespace filterdeck
