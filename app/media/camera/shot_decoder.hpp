#pragma once

#include "app/media/camera/driver.hpp"
#include "app/media/conformer.hpp"

namespace filterdeck {

/// Makes frames of a camera's pictures, in their own form and colour range. Only MJPEG is decoded.
class ShotDecoder {
public:
    explicit ShotDecoder(BufferPool host) : host_(std::move(host)) {}

    /// Nothing if the picture is damaged. The frame has no times.
    std::optional<Frame> decode(const Shot& shot);

private:
    std::optional<Frame> decode_jpeg(const Shot& shot);

    BufferPool host_;
    CodecPtr jpeg_;
    Conformer conformer_;
};

}  // namespace filterdeck
