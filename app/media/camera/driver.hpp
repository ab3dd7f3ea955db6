#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include "core/buffer_pool.hpp"
#include "core/live/camera.hpp"

// What a camera source needs of the system, so that tests can stand in for it.
namespace filterdeck {

/// How a stream's pictures are laid out.
struct ShotFormat {
    CameraMode mode{};
    int pitch = 0;  ///< Of the first plane.
    ColorTags color{};
};

/// A picture's bytes, as the camera sent them.
struct Shot {
    ShotFormat format{};
    std::shared_ptr<std::uint8_t> bytes{};
    std::size_t length = 0;
    std::chrono::steady_clock::time_point taken{};  ///< The driver's word, which may be nonsense.
};

/// A camera that is open. One thread uses it.
class CameraStream {
public:
    virtual ~CameraStream() = default;

    /// The one that the driver set, which need not be the one asked for.
    virtual CameraMode mode() const = 0;

    /// Waits for a picture, and copies it into `pool`. Nothing once the camera has gone or has sent none for long.
    virtual std::optional<Shot> grab(BufferPool& pool) = 0;

    virtual std::vector<CameraControl> controls() const = 0;
    virtual void set_control(unsigned id, int value) = 0;
};

class CameraDriver {
public:
    virtual ~CameraDriver() = default;

    virtual std::vector<CameraDevice> list() const = 0;

    /// Throws an Error that says why not, and what to do.
    virtual std::unique_ptr<CameraStream> open(const CameraDevice& device, const CameraMode& mode) = 0;

    /// Makes a grab() in which `thread` is waiting at this moment give nothing.
    virtual void wake(std::jthread& thread) = 0;
};

}  // namespace filterdeck
