#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "core/backend.hpp"

namespace filterdeck::bench {

/// One way in which a peer does an op, on images of one layout. A region's job has an origin.
struct Form {
    Layout layout;
    std::function<void(const Job&)> run;
};

/// Another library that does the same work, on the benchmark's queue.
class Peer {
public:
    virtual ~Peer() = default;
    virtual std::string_view name() const = 0;

    /// Its ways of doing `op` for pixels of `layout`: for opaque ones, with three channels or four. None if it cannot.
    virtual std::vector<Form> forms(const Op& op, Layout layout) = 0;

    /// Its calls for NV12 to NV12 through `ops`, the last of which gives the output's size. Empty if it has none.
    virtual std::function<void(const Frame& in, const Frame& out)> nv12_chain(const std::vector<Op>&, Size, Size) {
        return {};
    }
};

/// Null in a build without NPP.
std::unique_ptr<Peer> make_npp_peer(Backend& backend, Queue& queue);

/// Throws an Error where OpenCV has no CUDA modules.
std::unique_ptr<Peer> make_opencv_cuda_peer(Queue& queue);

std::unique_ptr<Peer> make_opencv_peer();

}  // namespace filterdeck::bench
