#pragma once

#include <functional>

#include "ui/session.hpp"

namespace filterdeck {

/// Shows the selected filter's time range and key frames along the timeline's `track`.
void draw_mask_marks(const Session& session, Box track, const std::function<float(Time)>& x_of);

}  // namespace filterdeck
