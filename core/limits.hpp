#pragma once

#include <cstddef>

namespace filterdeck {

inline constexpr int max_frame_side = 16384;
inline constexpr int max_kernel_side = 63;
inline constexpr int max_chain_length = 64;
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20;

}  // namespace filterdeck
