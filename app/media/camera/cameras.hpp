#pragma once

#include "app/media/input.hpp"
#include "core/live/camera.hpp"

// The system's own cameras.
namespace filterdeck {

/// The devices that capture video, without the metadata nodes beside them.
std::vector<CameraDevice> list_cameras();

/// Opens `camera:N` or `/dev/videoN`.
std::unique_ptr<Source> open_camera(const std::string& input, Backend& backend, const SourceOptions& options);

/// Null unless `source` is a camera.
std::shared_ptr<Camera> camera_of(const Source& source);

}  // namespace filterdeck
