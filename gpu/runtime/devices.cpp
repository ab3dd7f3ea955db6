#include "gpu/runtime/devices.hpp"

#include <fmt/core.h>

#include "gpu/runtime/check.hpp"

namespace filterdeck::gpu {

int count_devices() {
    // Without a driver cudaGetDeviceCount says that it is too old, so ask for its version first.
    int driver = 0;
    check(cudaDriverGetVersion(&driver), "find the driver's version");
    if (driver == 0) throw Error("no NVIDIA driver is installed");
    if (driver / 1000 < CUDART_VERSION / 1000) {
        throw Error(fmt::format("the NVIDIA driver is too old: it runs CUDA {}.{}, and this build needs CUDA {}",
                                driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000));
    }
    int count = 0;
    check(cudaGetDeviceCount(&count), "find a GPU");
    return count;
}

cudaDeviceProp properties_of(int device) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, device), "describe the GPU");
    return properties;
}

std::string describe_device(const cudaDeviceProp& device) {
    return fmt::format("{} (compute capability {}.{}, {} MiB)", device.name, device.major, device.minor,
                       device.totalGlobalMem >> 20);
}

cudaDeviceProp usable_device(int device) {
    const cudaDeviceProp properties = properties_of(device);
    if (properties.major * 10 + properties.minor < 75)
        throw Error(describe_device(properties) + " is too old: compute capability 7.5 is needed");
    return properties;
}

}  // namespace filterdeck::gpu
