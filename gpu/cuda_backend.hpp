#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/backend.hpp"

namespace filterdeck {

/// A description of each GPU, in the order of `--device`. Throws an Error with the reason if CUDA cannot be used.
std::vector<std::string> list_cuda_devices();

/// The memory that allocate_pages gave, pinned for as long as the result lives.
std::shared_ptr<std::uint8_t> pinned(const std::shared_ptr<std::uint8_t>& pages, std::size_t bytes, int device);

/// Works in the device's primary context. Throws an Error with the reason if that GPU cannot be used.
std::unique_ptr<Backend> make_cuda_backend(int device = 0);

}  // namespace filterdeck
