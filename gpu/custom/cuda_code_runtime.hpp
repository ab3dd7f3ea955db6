#pragma once

#include <memory>

namespace filterdeck {

class CodeRuntime;

/// For the GPU of a CUDA back end that has started.
std::unique_ptr<CodeRuntime> make_cuda_code_runtime(int device);

}  // namespace filterdeck
