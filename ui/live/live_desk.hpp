#pragma once

#include <future>

#include "core/playback/look.hpp"
#include "ui/host.hpp"
#include "ui/model/notices.hpp"

namespace filterdeck {

/// The window's recording, snapshot and virtual camera. Each gets the whole chain, whatever the viewer shows.
class LiveDesk {
public:
    /// An output from its start until its end has been told.
    struct Line {
        std::shared_ptr<LiveOutput> output{};
        LiveStatus status{};
        explicit operator bool() const { return output != nullptr; }
    };

    LiveDesk() = default;

    /// Makes a recording whole, and says so on standard error.
    ~LiveDesk();
    LiveDesk(const LiveDesk&) = delete;
    LiveDesk& operator=(const LiveDesk&) = delete;

    /// Reads the outputs' state, and tells `notices` of those that have started or ended.
    void follow(Notices& notices);

    std::vector<Tap> taps(const Chain& chain) const;

    /// Whether an output has started or ended since the last call.
    bool take_change() { return std::exchange(changed_, false); }

    Line recording{};
    Line snapshot{};
    Line virtual_camera{};
    bool microphone = false;  ///< For the next recording.

private:
    bool changed_ = false;
};

/// What the window knows of cameras.
struct CameraView {
    std::optional<CameraStatus> playing{};  ///< Unset if the source is no camera.
    std::optional<std::vector<CameraDevice>> listed{};
    std::future<std::vector<CameraDevice>> listing{};
    bool card_expanded = false;
};

}  // namespace filterdeck
