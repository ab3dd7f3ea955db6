#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/pipeline/pipeline.hpp"
#include "core/playback/transport.hpp"

namespace filterdeck {

/// Takes every frame that plays, filtered and packed in host memory: a recording, or a virtual camera.
struct Tap {
    Chain chain{};  ///< Its own, since the window may be showing only a part of the user's.
    Packing packing{};
    std::function<void(Frame)> take{};  ///< Called on the pipeline thread, so it must not wait.
    bool takes_edits = false;           ///< Also gets a frame again when the look changes, as a paused picture needs.
    bool single = false;                ///< Keeps one frame, whose faces are therefore sought with more care.
};

/// Everything to make of each frame. It never changes once published, and each frame uses exactly one.
struct Look {
    Chain chain{};
    std::optional<Chain> reference{};  ///< To compare with; empty for the original.
    std::optional<Chain> probed{};     ///< What comes before the filter that is being probed.
    std::vector<Tap> taps{};
};

struct ShownFaces;

/// A frame as a Look asked for it, in device memory.
struct Picture {
    std::shared_ptr<const Look> look{};
    Image filtered{};
    Image reference{};
    Image probed{};
    Time time{};
    Time duration{};
    WallTime arrival{};
    bool fresh = false;                         ///< False if the frame was only filtered again.
    Time cost{};                                ///< From the start of its upload to the end of its last op.
    std::vector<double> filter_microseconds{};  ///< The latest measured, one for each filter of the chain.
    std::shared_ptr<const ShownFaces> faces{};  ///< Null unless a filter asks for them.
};

}  // namespace filterdeck
