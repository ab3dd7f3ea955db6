#pragma once

#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "core/buffer_pool.hpp"

namespace filterdeck::bench {

/// Called with 0, 1, 2 ... so that each call can use other buffers.
using Call = std::function<void(std::size_t turn)>;

/// A queue, a clock, and more random frames than any cache holds.
class Rig {
public:
    explicit Rig(Backend& backend);

    Backend& backend() { return backend_; }
    Queue& queue() { return *queue_; }

    enum class Role : std::uint8_t { source, second, target };

    /// Pitched as the pipeline's images are.
    const std::vector<Image>& ring(Role role, Size size, Layout layout);
    void forget_rings() { rings_.clear(); }

    /// Microseconds a call: the median of several batches.
    double time(const Call& call);

    /// The time to copy one four-channel frame.
    double copy_time(Size size);

    /// The time to read and write `bytes_moved` together, at the rate of that copy.
    double floor(Size size, double bytes_moved) {
        return copy_time(size) * bytes_moved / (8.0 * size.width * size.height);
    }

private:
    Backend& backend_;
    std::map<std::tuple<Role, int, int, Layout>, std::vector<Image>> rings_;
    std::map<std::pair<int, int>, double> copy_times_;
    std::unique_ptr<Queue> queue_;
};

template <class Item>
const Item& at_turn(const std::vector<Item>& ring, std::size_t turn) {
    return ring[turn % ring.size()];
}

/// Fills host memory with noise; every fourth byte is 255 if `opaque`.
void fill_with_noise(std::uint8_t* data, std::size_t bytes, bool opaque);

}  // namespace filterdeck::bench
