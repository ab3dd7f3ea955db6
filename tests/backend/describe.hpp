#pragma once

#include <string>

#include "core/frame.hpp"
#include "tests/support/host_image.hpp"

namespace filterdeck::test {

// For the messages of failed tests.
std::string describe_op(const Op& op);
std::string describe_frame(const Frame& frame);
const char* name_of(Content content);
const char* name_of(PixelFormat format);

}  // namespace filterdeck::test
