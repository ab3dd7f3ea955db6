#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "core/error.hpp"

namespace filterdeck::gpu {

/// Throws an Error that names the action and CUDA's cause.
inline void check(cudaError_t status, const char* action) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or a later call would report it again.
    throw Error(std::string("CUDA cannot ") + action + ": " + cudaGetErrorString(status));
}

}  // namespace filterdeck::gpu
