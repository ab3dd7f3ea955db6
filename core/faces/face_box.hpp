#pragma once

#include <algorithm>
#include <cmath>

#include "core/ops.hpp"

namespace filterdeck {

/// A rectangle by its edges, in pixels from a picture's top left corner.
struct FaceBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    static FaceBox of(Rect rect) {
        return {1.0 * rect.x, 1.0 * rect.y, 1.0 * rect.x + rect.width, 1.0 * rect.y + rect.height};
    }

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    double area() const { return std::max(width(), 0.0) * std::max(height(), 0.0); }
    double side() const { return std::sqrt(area()); }
    double center_x() const { return (left + right) / 2; }
    double center_y() const { return (top + bottom) / 2; }
    bool contains(double x, double y) const { return x >= left && x <= right && y >= top && y <= bottom; }

    FaceBox moved(double x, double y) const { return {left + x, top + y, right + x, bottom + y}; }
    FaceBox rescaled(Size from, Size to) const {
        const double x = 1.0 * to.width / from.width;
        const double y = 1.0 * to.height / from.height;
        return {left * x, top * y, right * x, bottom * y};
    }
    FaceBox grown(double x, double y) const { return {left - x, top - y, right + x, bottom + y}; }

    /// The pixels that it touches.
    Rect pixels() const {
        const auto x = static_cast<int>(std::floor(left));
        const auto y = static_cast<int>(std::floor(top));
        return {x, y, static_cast<int>(std::ceil(right)) - x, static_cast<int>(std::ceil(bottom)) - y};
    }
    bool operator==(const FaceBox&) const = default;
};

inline FaceBox hull(const FaceBox& a, const FaceBox& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

inline FaceBox common(const FaceBox& a, const FaceBox& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

/// Where a box of a picture of `size` goes when the picture is turned.
inline FaceBox oriented(FaceBox box, Orient turn, Size size) {
    const Size result = turn(size);
    if (turn.transpose) box = {box.top, box.left, box.bottom, box.right};
    if (turn.flip_x) box = {result.width - box.right, box.top, result.width - box.left, box.bottom};
    if (turn.flip_y) box = {box.left, result.height - box.bottom, box.right, result.height - box.top};
    return box;
}

/// The reverse; `size` is again that of the picture before the turn.
inline FaceBox unoriented(const FaceBox& box, Orient turn, Size size) {
    return oriented(box, turn.transpose ? Orient{true, turn.flip_y, turn.flip_x} : turn, turn(size));
}

/// Intersection over union.
inline double overlap(const FaceBox& a, const FaceBox& b) {
    const double shared = common(a, b).area();
    return shared > 0 ? shared / (a.area() + b.area() - shared) : 0;
}

}  // namespace filterdeck
