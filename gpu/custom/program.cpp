#include "gpu/custom/program.hpp"

#include <cuda.h>
#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <list>
#include <mutex>

#include "gpu/custom/nvrtc.hpp"
#include "gpu/custom/shared_library.hpp"

namespace filterdeck::gpu {
namespace {

/// Twice what a chain can hold, so that only versions that were edited away are dropped.
constexpr std::size_t most_programs = 128;

/// The runtime loads modules only from CUDA 12.8 on.
struct Driver {
    SharedLibrary library{"libcuda.so.1", "it comes with the NVIDIA driver"};
    decltype(&cuGetErrorString) describe = library.function<decltype(cuGetErrorString)>("cuGetErrorString");
    decltype(&cuLibraryLoadData) load = library.function<decltype(cuLibraryLoadData)>("cuLibraryLoadData");
    decltype(&cuLibraryUnload) unload = library.function<decltype(cuLibraryUnload)>("cuLibraryUnload");
    decltype(&cuLibraryGetKernel) kernel = library.function<decltype(cuLibraryGetKernel)>("cuLibraryGetKernel");
    decltype(&cuKernelGetFunction) function = library.function<decltype(cuKernelGetFunction)>("cuKernelGetFunction");
    decltype(&cuLaunchKernel) launch = library.function<decltype(cuLaunchKernel)>("cuLaunchKernel");

    void check(CUresult status, const char* action) const {
        if (status == CUDA_SUCCESS) return;
        const char* cause = nullptr;
        describe(status, &cause);
        throw Error(fmt::format("CUDA cannot {} a custom filter: {}", action, cause ? cause : "unknown error"));
    }
};

const Driver& driver() {
    static const Driver loaded;
    return loaded;
}

int current_device() {
    int device = 0;
    check(cudaGetDevice(&device), "find the current GPU");
    return device;
}

int current_capability() {
    int major = 0;
    int minor = 0;
    check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, current_device()), "describe the GPU");
    check(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, current_device()), "describe the GPU");
    return 10 * major + minor;
}

struct Entry {
    std::string name;
    std::string text;
    int pixel_bytes;
    int device;
    std::shared_future<std::shared_ptr<Program>> program;
    std::shared_ptr<Program> loaded{};  ///< Set once it is, so that nobody need wait to look at it.
};

struct Programs {
    std::mutex mutex;
    std::list<std::shared_ptr<Entry>> entries;  ///< The latest used first.
};

/// Never destroyed: CUDA may be gone by the time that statics are.
Programs& programs() {
    static auto& all = *new Programs;
    return all;
}

}  // namespace

Program::Program(const CustomCode& code, int pixel_bytes) {
    const std::string module = compile_module(code, current_capability(), pixel_bytes);
    void* log = nullptr;
    check(cudaHostAlloc(&log, sizeof(custom::Log), cudaHostAllocMapped), "allocate pinned memory");
    log_ = {new (log) custom::Log{}, cudaFreeHost};

    CUlibrary library = nullptr;
    driver().check(driver().load(&library, module.data(), nullptr, nullptr, 0, nullptr, nullptr, 0), "load");
    library_ = {library, [](CUlibrary unused) {
                    cudaDeviceSynchronize();
                    driver().unload(unused);
                }};
    CUkernel kernel = nullptr;
    driver().check(driver().kernel(&kernel, library, "filterdeck_custom"), "find");
    driver().check(driver().function(&function_, kernel), "load");
}

void Program::launch(dim3 grid, custom::Arguments& arguments, cudaStream_t stream) {
    arguments.log = log_.get();
    arguments.launch = ++launches_;
    void* values[] = {&arguments};
    driver().check(driver().launch(function_, grid.x, grid.y, grid.z, custom::block_width, custom::block_height, 1, 0,
                                   stream, values, nullptr),
                   "launch");
}

std::shared_ptr<Program> Program::of(const CustomCode& code, int pixel_bytes) {
    const int device = current_device();
    auto& [mutex, entries] = programs();
    std::shared_ptr<Entry> dropped;
    std::unique_lock lock(mutex);
    const auto known = std::ranges::find_if(entries, [&](const auto& it) {
        return it->pixel_bytes == pixel_bytes && it->device == device && it->name == code.name && it->text == code.text;
    });
    if (known != entries.end()) {
        entries.splice(entries.begin(), entries, known);
    } else {
        // The first thread to ask for it compiles it, outside the lock.
        auto program = std::async(std::launch::deferred, [=] { return std::make_shared<Program>(code, pixel_bytes); });
        entries.push_front(std::make_shared<Entry>(Entry{code.name, code.text, pixel_bytes, device, program.share()}));
        if (entries.size() > most_programs) {
            dropped = std::move(entries.back());
            entries.pop_back();
        }
    }
    const std::shared_ptr<Entry> entry = entries.front();
    if (entry->loaded) return entry->loaded;
    const auto pending = entry->program;
    lock.unlock();
    const std::shared_ptr<Program>& program = pending.get();
    lock.lock();
    return entry->loaded = program;
}

std::optional<Crash> Program::crash() {
    const std::lock_guard lock(programs().mutex);
    const auto has_run = [](const auto& entry) { return entry->loaded && entry->loaded->launches_ > 0; };
    if (std::ranges::none_of(programs().entries, has_run)) return std::nullopt;
    // Only a failure that lasts shows in a call that does nothing.
    const cudaError_t status = cudaStreamQuery(cudaStreamPerThread);
    if (status == cudaSuccess || status == cudaErrorNotReady) return std::nullopt;

    Crash crash{status == cudaErrorLaunchFailure ? "it trapped, or failed in a way that CUDA does not name"
                                                 : cudaGetErrorString(status)};
    for (const auto& entry : programs().entries) {
        if (!has_run(entry)) continue;
        const custom::Log& log = *entry->loaded->log_;
        if (log.timed_out != 0) {
            return Crash{fmt::format("it ran for over {} seconds on one frame", custom::time_limit_seconds),
                         {entry->text}};
        }
        if (log.started != log.ended) crash.suspects.push_back(entry->text);
    }
    return crash;
}

}  // namespace filterdeck::gpu
