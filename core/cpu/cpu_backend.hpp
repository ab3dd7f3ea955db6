#pragma once

#include <memory>

#include "core/backend.hpp"

namespace filterdeck {

/// The back end for machines without an NVIDIA GPU, built on OpenCV's imgproc.
std::unique_ptr<Backend> make_cpu_backend();

}  // namespace filterdeck
