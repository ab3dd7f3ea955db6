#pragma once

#include "core/cpu/simd.hpp"

namespace filterdeck::cpu {

/// OpenCV's cubic weights of the four pixels round a position that is `fraction` past the second.
inline Float4 cubic_weights(float fraction) {
    constexpr Float4 cubed = {-0.75F, 1.25F, -1.25F, 0.75F};
    constexpr Float4 squared = {1.5F, -2.25F, 1.5F, -0.75F};
    return ((cubed * fraction + squared) * fraction + Float4{-0.75F, 0, 0.75F, 0}) * fraction + Float4{0, 1, 0, 0};
}

}  // namespace filterdeck::cpu
