#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/image.hpp"
#include "core/pixel/color.hpp"

/// Compiles a function, and all that it calls, a second time for AVX2; the processor picks one at start-up.
/// Such a function must not throw.
#if defined(__x86_64__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define FILTERDECK_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define FILTERDECK_VECTORIZED
#endif

namespace filterdeck::cpu {

// The channels of one pixel. Rows of narrower pixels are walked with these too: the spare lanes read the next pixel,
// and the next store overwrites them, so such rows need room for a few values past their end.
using Float4 = float __attribute__((vector_size(16)));
using Double4 = double __attribute__((vector_size(32)));
using Int4 = std::int32_t __attribute__((vector_size(16)));
using Unsigned4 = std::uint32_t __attribute__((vector_size(16)));

/// Reads from an address of any alignment.
template <class Value>
Value load(const void* from) {
    Value value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class Value>
void store(void* to, Value value) {
    std::memcpy(to, &value, sizeof value);
}

/// The fourth byte of a pixel that was loaded as one word.
inline constexpr std::uint32_t alpha_bits = 0xFF000000;

/// Adding this to a float leaves the nearest whole number in its low bits.
inline constexpr float rounder = 0x1.8p23F;

/// The nearest of 0, 1 ... `greatest`. Floats order as their bits do, so even infinity and NaN stay in range.
inline int to_code(float value, int greatest) {
    constexpr int zero = std::bit_cast<int>(rounder);
    return std::min(std::max(std::bit_cast<int>(value + rounder), zero), zero + greatest) - zero;
}

inline std::uint32_t to_byte(float value) {
    return to_code(value, 255);
}

/// One byte of a pixel that was loaded as a word.
inline float channel_of(std::uint32_t word, int channel) {
    return static_cast<float>(static_cast<int>(word >> 8 * channel & 255));
}

/// Calls `body` with the layout's bytes per pixel as a constant, so that its loops are compiled for each.
template <class Body>
void with_channels(Layout layout, const Body& body) {
    if (layout == Layout::gray) return body(std::integral_constant<int, 1>{});
    if (layout == Layout::rgb) return body(std::integral_constant<int, 3>{});
    return body(std::integral_constant<int, 4>{});
}

}  // namespace filterdeck::cpu
