#pragma once

#include <algorithm>

#include "core/host_device.hpp"

namespace filterdeck {

struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
};

struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }
    constexpr Point origin() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    bool operator==(const Rect&) const = default;
};

constexpr Rect intersect(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::min(a.x + a.width, b.x + b.width) - x, std::min(a.y + a.height, b.y + b.height) - y};
}

/// The least rectangle that holds both.
constexpr Rect enclose(Rect a, Rect b) {
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

constexpr Rect grown(Rect area, int margin) {
    return {area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

template <class Integer>
FILTERDECK_HOST_DEVICE constexpr Integer divide_up(Integer value, Integer divisor) {
    return (value + divisor - 1) / divisor;
}

template <class Integer>
FILTERDECK_HOST_DEVICE constexpr Integer round_up(Integer value, Integer multiple) {
    return divide_up(value, multiple) * multiple;
}

}  // namespace filterdeck
