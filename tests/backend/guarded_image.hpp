#pragma once

#include <string>

#include "tests/support/host_image.hpp"
#include "tests/support/random.hpp"

namespace filterdeck::test {

/// How a view lies in its buffer.
enum class Placement : std::uint8_t {
    aligned,  ///< Its rows start at multiples of 128 bytes, as a BufferPool's do.
    tight,    ///< No gap between rows.
    askew,    ///< Part of a larger picture, with any start and pitch that its pixels allow.
};

inline Placement random_placement(Random& random) {
    return random.pick({Placement::aligned, Placement::tight, Placement::askew, Placement::askew});
}

/// Pixels in a back end's memory, with a copy on the host, amid bytes that nothing may change.
class GuardedImage {
public:
    struct Shape {
        Size size{};
        Layout layout = Layout::rgbx;
        Placement placement = Placement::aligned;
        int guard_rows = 0;  ///< None for inputs, so that a memory checker sees a read outside them.
        int alignment = bytes_per_pixel(layout) == 4 ? 4 : 1;
    };

    GuardedImage(Backend& backend, const Shape& shape, Random& random);

    ImageView host() const { return view_of(host_.view().data); }
    ImageView device() const { return view_of(device_.get()); }

    /// Host to device and back, guards included.
    void upload(Queue& queue) const;
    void download(Queue& queue);

    /// Names the first byte outside the view that changed, or gives nothing.
    std::string find_damage() const;

    std::string describe() const;

private:
    ImageView view_of(std::uint8_t* buffer) const;

    Shape shape_;
    int left_bytes_ = 0;
    HostImage host_;  // The whole buffer, as bytes.
    std::shared_ptr<std::uint8_t> device_;
};

}  // namespace filterdeck::test
