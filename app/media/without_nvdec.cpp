// Takes the place of nvdec.cpp in a build made without nvcc.
#include "app/media/nvdec.hpp"
#include "core/error.hpp"

namespace filterdeck {

BufferPtr open_nvdec_device(int /*device*/) {
    throw Error("this build has no CUDA");
}

void wait_for_nvdec(const AVFrame& /*frame*/) {}

}  // namespace filterdeck
