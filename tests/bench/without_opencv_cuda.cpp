#include "core/error.hpp"
#include "tests/bench/peer.hpp"

namespace filterdeck::bench {

std::unique_ptr<Peer> make_opencv_cuda_peer(Queue& /*queue*/) {
    throw Error("this build's OpenCV has no CUDA modules; see docs/cudacodec.md");
}

}  // namespace filterdeck::bench
