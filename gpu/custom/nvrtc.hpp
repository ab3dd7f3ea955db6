#pragma once

#include <string>

#include "core/custom/code.hpp"

namespace filterdeck::gpu {

/// Throws an Error that says what to install if NVRTC cannot be loaded.
void require_nvrtc();

/// A module with the kernel of gpu/custom/device/kernel.cuh, for a compute capability such as 90. It needs no GPU.
/// Throws a CodeError with the user's own line numbers.
std::string compile_module(const CustomCode& code, int capability, int pixel_bytes);

}  // namespace filterdeck::gpu
