#pragma once

#include <memory>
#include <string>

#include "core/backend.hpp"
#include "core/source.hpp"

namespace filterdeck {

/// Opens `pattern` or `pattern:WxH`, an endless card at 60 frames a second. In `real_time` it is live, like a
/// camera; else it seeks, and comes as fast as it is read.
std::unique_ptr<Source> open_test_card(const std::string& input, Backend& backend, bool real_time);

}  // namespace filterdeck
