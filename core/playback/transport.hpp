#pragma once

#include <memory>
#include <optional>

#include "core/sound.hpp"
#include "core/source.hpp"

namespace filterdeck {

using WallTime = std::chrono::steady_clock::time_point;

class Camera;

/// An open input.
struct Media {
    std::unique_ptr<Source> source{};
    std::unique_ptr<Sound> sound{};    ///< Null if there is none.
    std::shared_ptr<Camera> camera{};  ///< Null unless the source is one.
    /// The pictures that filters name, at this source's own time. Null for the player's.
    std::shared_ptr<SideInputs> side_inputs{};
};

/// How the user wants a source played.
struct Transport {
    bool playing = true;
    bool loop = true;
    double speed = 1;
    float volume = 1;
    bool muted = false;
    Time in{};                  ///< Playing starts again with the frame that shows at this time.
    std::optional<Time> out{};  ///< Playing ends before the first frame at or after this time.
    bool operator==(const Transport&) const = default;
};

}  // namespace filterdeck
