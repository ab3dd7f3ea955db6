#pragma once

#include <utility>

#include "core/live/camera_mode.hpp"

namespace filterdeck {

/// A camera as the system lists it.
struct CameraDevice {
    std::string input{};  ///< Such as "camera:0", which is /dev/video0.
    std::string name{};
    std::string bus{};                ///< Where it is plugged in.
    std::vector<CameraMode> modes{};  ///< None if it cannot be used.
    std::string problem{};            ///< Then why not, and what to do.
};

/// A setting of the camera itself, such as its exposure.
struct CameraControl {
    enum class Kind : std::uint8_t { flag, range, choice };

    unsigned id = 0;
    std::string label{};
    std::string name{};  ///< The driver's own, which is longer.
    Kind kind = Kind::range;
    int value = 0;
    int default_value = 0;
    int minimum = 0;
    int maximum = 0;
    int step = 1;
    std::vector<std::pair<int, std::string>> choices{};
    bool active = true;  ///< False while an automatic mode has taken it over.
};

struct CameraStatus {
    CameraDevice device{};
    CameraMode mode{};  ///< The one that the driver set.
    std::vector<CameraControl> controls{};
    std::string trouble{};  ///< Why no frames are coming; empty while they are.
    bool lost = false;      ///< It has been let go, and is being looked for.
    long dropped = 0;       ///< Frames that came while the one before was being decoded.
    long damaged = 0;
};

/// An open camera, apart from its frames. Any thread may call it, and no call waits for the device.
class Camera {
public:
    virtual ~Camera() = default;

    virtual CameraStatus status() const = 0;
    virtual void set_mode(const CameraMode& mode) = 0;

    /// The value is set again whenever the camera comes back.
    virtual void set_control(unsigned id, int value) = 0;
};

}  // namespace filterdeck
