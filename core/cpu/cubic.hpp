#pragma once

namespace filterdeck::cpu {

/// OpenCV's cubic weight of one of the four pixels round a position that is `fraction` past the second.
inline float cubic_weight(int tap, float fraction) {
    constexpr float a = -0.75F;
    const float near = tap < 2 ? fraction : 1 - fraction;
    const float far = 1 - near;
    return tap == 0 || tap == 3 ? a * near * far * far : ((a + 2) * near - (a + 3)) * near * near + 1;
}

}  // namespace filterdeck::cpu
