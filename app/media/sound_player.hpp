#pragma once

#include <functional>
#include <string>

#include "app/media/speaker.hpp"
#include "core/sound.hpp"

namespace filterdeck {

/// As open_sound, on the speaker that `open_speaker` gives at the first play(); null stands for no device.
std::unique_ptr<Sound> open_sound_on(const std::string& input, std::function<std::unique_ptr<Speaker>()> open_speaker);

}  // namespace filterdeck
