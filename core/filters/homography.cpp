#include "core/filters/homography.hpp"

#include <cmath>

namespace filterdeck::filters {
namespace {

/// The same map in coordinates that start at (offset, offset): a pixel's centre is half a pixel from its corner.
Homography with_origin_at(double offset, const Homography& map) {
    const auto shift = [](double by) { return Homography{1, 0, by, 0, 1, by, 0, 0, 1}; };
    return product(shift(-offset), product(map, shift(offset)));
}

}  // namespace

Homography product(const Homography& second, const Homography& first) {
    Homography result{};
    for (int entry = 0; entry < 9; ++entry) {
        for (int term = 0; term < 3; ++term)
            result[entry] += second[entry / 3 * 3 + term] * first[term * 3 + entry % 3];
    }
    return result;
}

std::optional<Homography> inverse(const Homography& map) {
    const auto at = [&](int row, int column) { return map[row % 3 * 3 + column % 3]; };
    const auto cofactor = [&](int row, int column) {
        return at(row + 1, column + 1) * at(row + 2, column + 2) - at(row + 1, column + 2) * at(row + 2, column + 1);
    };
    double determinant = 0;
    double magnitude = 0;
    for (int column = 0; column < 3; ++column) {
        determinant += at(0, column) * cofactor(0, column);
        magnitude += std::abs(at(0, column) * cofactor(0, column));
    }
    if (std::abs(determinant) <= 1e-12 * magnitude + 1e-30) return std::nullopt;
    Homography result;
    for (int entry = 0; entry < 9; ++entry) result[entry] = cofactor(entry % 3, entry / 3) / determinant;
    return result;
}

std::optional<Homography> onto_corners(Size size, std::span<const double> corners) {
    const auto x = [&](int corner) { return corners[2 * corner]; };
    const auto y = [&](int corner) { return corners[2 * corner + 1]; };
    const auto area = [&](int a, int b, int c) {
        return (x(b) - x(a)) * (y(c) - y(a)) - (x(c) - x(a)) * (y(b) - y(a));
    };

    // Each corner's third coordinate is in proportion to the triangle of the other three.
    const double opposite = area(1, 2, 3);
    if (opposite == 0) return std::nullopt;
    const double right = area(0, 2, 3) / opposite;
    const double bottom = area(0, 1, 2) / opposite;
    if (right <= 0 || bottom <= 0 || right + bottom <= 1) return std::nullopt;

    const double width = size.width;
    const double height = size.height;
    const Homography between_edges = {(x(1) * right - x(0)) / width, (x(3) * bottom - x(0)) / height, x(0),
                                      (y(1) * right - y(0)) / width, (y(3) * bottom - y(0)) / height, y(0),
                                      (right - 1) / width,           (bottom - 1) / height,           1};
    return with_origin_at(0.5, between_edges);
}

std::vector<double> corners_of(Size size, const Homography& map) {
    const Homography between_edges = with_origin_at(-0.5, map);
    std::vector<double> corners;
    for (const Point corner : {Point{0, 0}, {size.width, 0}, {size.width, size.height}, {0, size.height}}) {
        const auto coordinate = [&](int row) {
            return between_edges[3 * row] * corner.x + between_edges[3 * row + 1] * corner.y +
                   between_edges[3 * row + 2];
        };
        corners.push_back(coordinate(0) / coordinate(2));
        corners.push_back(coordinate(1) / coordinate(2));
    }
    return corners;
}

}  // namespace filterdeck::filters
