#pragma once

#include "core/sink.hpp"

namespace filterdeck {

/// The first v4l2loopback device that takes frames. Throws an Error that gives the command that makes one.
/// `read` is the input that must not be fed its own output.
std::string find_virtual_camera(const std::string& read);

/// Sends YUYV to a v4l2loopback device, which shows black until the first frame.
std::unique_ptr<Sink> open_virtual_camera(const std::string& device, Size size, double frame_rate);

}  // namespace filterdeck
