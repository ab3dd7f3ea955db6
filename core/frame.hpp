#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>

#include "core/ops.hpp"
#include "core/pixel_format.hpp"

namespace filterdeck {

using Time = std::chrono::nanoseconds;

enum class Memory : std::uint8_t {
    host,    ///< Pinned if it came from the CUDA back end.
    device,  ///< Where the back end runs ops: the GPU, or the host again for the CPU back end.
};

enum class YuvMatrix : std::uint8_t { bt601, bt709, bt2020 };
enum class Transfer : std::uint8_t { sdr, pq, hlg };

struct ColorTags {
    YuvMatrix matrix = YuvMatrix::bt709;  ///< Ignored, with `full_range`, by RGB formats.
    bool full_range = false;
    Transfer transfer = Transfer::sdr;  ///< HDR has BT.2020 primaries, and is tone-mapped to BT.709 when unpacked.
    bool keep_yuv = false;              ///< The picture holds 8-bit limited-range Y, U and V in place of R, G and B.
    bool operator==(const ColorTags&) const = default;
};

struct Plane {
    std::uint8_t* data = nullptr;
    int pitch = 0;
};

struct Faces;

/// A picture as a source delivers it or a sink takes it. Its pixels are complete when it is handed over.
struct Frame {
    PixelFormat format = PixelFormat::rgbx;
    Size size{};  ///< As stored.
    std::array<Plane, 4> planes{};
    Memory memory = Memory::host;
    ColorTags color{};
    Orient orientation{};  ///< What makes it upright.
    Size shown{};          ///< If set, the upright picture is resized to this: for pixels that are not square.
    Time time{};           ///< From the start of the source.
    Time duration{};
    std::chrono::steady_clock::time_point arrival{};  ///< When the source handed it over.
    std::shared_ptr<void> owner{};                    ///< Keeps the planes alive.
    std::shared_ptr<const Faces> faces{};             ///< Null if nobody has looked for them.

    Size upright_size() const { return shown.width > 0 ? shown : orientation(size); }
    explicit operator bool() const { return planes[0].data != nullptr; }
};

}  // namespace filterdeck
