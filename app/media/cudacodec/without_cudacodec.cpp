// Takes the place of cudacodec.cpp in a build that cannot have it. CMake gives the reason.
#include "app/media/cudacodec/cudacodec.hpp"
#include "core/error.hpp"

namespace filterdeck {

void require_cudacodec() {
    throw Error("--decoder cudacodec is not in this build: " FILTERDECK_CUDACODEC_LACKS "; see docs/cudacodec.md");
}

DecodeRun open_cudacodec(int /*device*/) {
    require_cudacodec();
    return {};
}

}  // namespace filterdeck
