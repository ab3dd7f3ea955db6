// Takes the place of the CUDA back end in a build made without nvcc.
#include "core/custom/code_runtime.hpp"
#include "core/error.hpp"
#include "gpu/borrowed_stream.hpp"
#include "gpu/cuda_backend.hpp"
#include "gpu/custom/cuda_code_runtime.hpp"

namespace filterdeck {
namespace {

constexpr const char* reason =
    "this build has no CUDA: put nvcc 12 or newer on PATH, delete build/ and run ./run again";

}  // namespace

std::vector<std::string> list_cuda_devices() {
    throw Error(reason);
}

std::shared_ptr<std::uint8_t> pinned(const std::shared_ptr<std::uint8_t>& /*pages*/, std::size_t /*bytes*/,
                                     int /*device*/) {
    throw Error(reason);
}

std::unique_ptr<BorrowedStream> borrow_stream(CUstream_st* /*stream*/) {
    throw Error(reason);
}

std::unique_ptr<CodeRuntime> make_cuda_code_runtime(int /*device*/) {
    throw Error(reason);
}

std::unique_ptr<Backend> make_cuda_backend(int /*device*/) {
    throw Error(reason);
}

}  // namespace filterdeck
