#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace filterdeck {

/// Zeroed pages that hold nothing else, so that they can be pinned. There is room past the end for loops that finish a
/// whole vector, as FFmpeg's do.
std::shared_ptr<std::uint8_t> allocate_pages(std::size_t bytes);

}  // namespace filterdeck
