#pragma once

#include <cstdint>

#include "core/host_device.hpp"

namespace filterdeck {

/// What lies beyond a picture's edge.
enum class Border : std::uint8_t {
    replicate,  ///< aaa|abcd|ddd
    reflect,    ///< dcb|abcd|cba
    wrap,       ///< bcd|abcd|abc
    constant,   ///< Black: transparent in an rgba picture, opaque in the others.
};

/// The index that `position` reads on an axis of `length` pixels, however far outside; -1 for the constant.
FILTERDECK_HOST_DEVICE int border_index(int position, int length, Border border) {
    if (static_cast<unsigned>(position) < static_cast<unsigned>(length)) return position;
    if (border == Border::constant) return -1;
    if (border == Border::replicate || length == 1) return position < 0 ? 0 : length - 1;
    const int period = border == Border::wrap ? length : 2 * length - 2;
    int index = position % period;
    if (index < 0) index += period;
    return index < length ? index : period - index;
}

}  // namespace filterdeck
