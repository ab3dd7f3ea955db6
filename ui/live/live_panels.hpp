#pragma once

#include <string>

#include "core/live/camera_mode.hpp"
#include "ui/commands/command.hpp"

// The window's parts for cameras, recording and the virtual camera.
namespace filterdeck {

namespace command {

extern const Commands capturing;
extern const Command record, snapshot, microphone, virtual_camera, mirror;

}  // namespace command

/// Reads the state of the camera and the outputs. Call it once a frame, after the player's.
void follow_live(Session& session);

/// The cameras, each with its sizes.
void camera_items(Session& session);

/// The playing camera's mode and controls, above the filters' cards.
void camera_card(Session& session);

/// At the right end of the current line.
void capture_buttons(Session& session);

/// Such as "30 fps · MJPEG".
std::string rate_and_format(const CameraMode& mode);

}  // namespace filterdeck
