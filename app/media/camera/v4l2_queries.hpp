#pragma once

#include "app/media/camera/driver.hpp"
#include "app/media/camera/video_node.hpp"

// What videoio does not tell of a camera.
namespace filterdeck {

/// False for the metadata nodes beside a camera, whose `capabilities` are those of the whole device.
bool captures_video(const v4l2_capability& abilities);

std::vector<CameraMode> query_modes(const VideoNode& node);

/// The driver's code for a format.
__u32 query_fourcc(const VideoNode& node, CameraFormat format);

/// What the driver is set to; nothing if that cannot be read.
std::optional<ShotFormat> query_format(const VideoNode& node);

/// Those of exposure, focus, white balance and the picture that the camera has.
std::vector<CameraControl> query_controls(const VideoNode& node);

}  // namespace filterdeck
