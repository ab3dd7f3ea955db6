#include "tests/support/backend_test.hpp"

#include "core/cpu/cpu_backend.hpp"
#include "core/error.hpp"
#include "gpu/cuda_backend.hpp"

namespace filterdeck::test {

void BackendFixture::use_backend(const std::string& name) {
    if (name == "cpu") {
        static const std::unique_ptr<Backend> cpu = make_cpu_backend();
        backend_ = cpu.get();
    } else {
        try {
            static const std::unique_ptr<Backend> cuda = make_cuda_backend();
            backend_ = cuda.get();
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
    }
    queue_ = backend_->create_queue();
}

}  // namespace filterdeck::test
