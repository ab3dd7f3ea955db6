#pragma once

/// Marks arithmetic that the CPU back end and the CUDA kernels share.
#ifdef __CUDACC__
#define FILTERDECK_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define FILTERDECK_HOST_DEVICE inline
#endif
