#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "core/custom/code_runtime.hpp"
#include "gpu/custom/device/arguments.cuh"
#include "gpu/runtime/handles.hpp"

struct CUlib_st;

namespace filterdeck::gpu {

/// A custom filter's kernel, loaded on the current device.
class Program {
public:
    /// The same text is compiled once, and so is refused at once a second time. Throws as CodeRuntime::compile does.
    static std::shared_ptr<Program> of(const CustomCode& code, int pixel_bytes);

    /// As CodeRuntime::crash, for the current device.
    static std::optional<Crash> crash();

    Program(const CustomCode& code, int pixel_bytes);

    /// Fills in the arguments' log and number.
    void launch(dim3 grid, custom::Arguments& arguments, cudaStream_t stream);

private:
    std::shared_ptr<custom::Log> log_;
    std::shared_ptr<CUlib_st> library_;
    cudaFunction_t function_ = nullptr;
    std::atomic<unsigned> launches_ = 0;
};

}  // namespace filterdeck::gpu
