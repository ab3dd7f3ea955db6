#pragma once

#include <string>

#include "core/playback/transport.hpp"

namespace filterdeck {

/// How one source of a Player is doing.
struct PlayerStatus {
    std::string input{};  ///< The name that the playing source was opened under; empty if there is none.
    SourceInfo source{};
    bool has_sound = false;
    std::shared_ptr<Camera> camera{};
    std::string opening{};  ///< The input that is being opened, if one is.
    Transport transport{};
    Time position{};            ///< Of the newest frame, or of the seek that is under way.
    bool finished = false;      ///< At the end, with the last picture in the mailbox.
    std::string chain_error{};  ///< Why the newest frame could not be filtered.
    std::string failure{};      ///< Why there is no source, or where this one broke.
    long dropped = 0;           ///< Frames that were late, or that nobody took from the mailbox.
};

}  // namespace filterdeck
