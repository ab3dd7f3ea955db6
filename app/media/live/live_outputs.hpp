#pragma once

#include "app/media/export.hpp"
#include "core/live/live_output.hpp"

namespace filterdeck {

/// Whether `settings` ask for what happens in real time: feeding a virtual camera, or recording a camera as a video
/// with room for sound.
bool is_live_output(const ExportSettings& settings);

/// Starts a virtual camera, a snapshot or a recording, by the output's name. `settings` give the input, the chain,
/// the limits and the encoder. Throws an Error for what can be refused at once; the rest shows in its status.
std::unique_ptr<LiveOutput> start_live_output(const LiveRequest& request, const ExportSettings& settings,
                                              std::function<void()> on_change);

}  // namespace filterdeck
