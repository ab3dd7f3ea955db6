#pragma once

#include "app/media/export.hpp"

namespace filterdeck {

/// Plays the input in real time into a recording or a virtual camera, until it ends, a limit is reached or the user
/// interrupts. A camera that is lost is waited for.
ExportResult run_live_render(Backend& backend, const ExportSettings& settings, bool microphone);

}  // namespace filterdeck
