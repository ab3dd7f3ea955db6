#pragma once

#include <cuda_runtime_api.h>

#include <string>

namespace filterdeck::gpu {

/// Throws an Error with the reason if CUDA cannot be used.
int count_devices();

cudaDeviceProp properties_of(int device);
std::string describe_device(const cudaDeviceProp& device);

/// Its properties. Throws an Error if it is too old for the kernels.
cudaDeviceProp usable_device(int device);

}  // namespace filterdeck::gpu
