#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/backend.hpp"
#include "core/source.hpp"

namespace filterdeck {

struct CameraDevice {
    std::string input;  ///< Such as "camera:0", which is /dev/video0.
    std::string name;
};

/// The devices that capture video, without the metadata nodes beside them.
std::vector<CameraDevice> list_cameras();

/// Opens `camera:N` or `/dev/videoN`.
std::unique_ptr<Source> open_camera(const std::string& input, Backend& backend);

}  // namespace filterdeck
