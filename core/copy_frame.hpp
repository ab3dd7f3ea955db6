#pragma once

#include "core/backend.hpp"

namespace filterdeck {

/// Queues a copy of the pixels of one frame to another of the same format and size, in any memory.
void copy_frame(Queue& queue, const Frame& from, const Frame& to);

}  // namespace filterdeck
