#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/filter.hpp"
#include "core/live/camera.hpp"
#include "core/live/live_output.hpp"
#include "core/playback/transport.hpp"

namespace filterdeck {

struct ExportRequest {
    std::string input{};
    std::string output{};
    Chain chain{};
    Time from{};
    std::optional<Time> to{};
    std::optional<long> frames{};
    std::optional<int> quality{};  ///< From 0 to 100.
    bool overwrite = false;
};

/// An export that the window runs on a thread of its own, and watches from another.
class ExportTask {
public:
    struct Outcome {
        bool cancelled = false;
        std::vector<std::string> notes{};
        std::string damage{};  ///< If set, where the input broke.
    };

    virtual ~ExportTask() = default;

    /// Throws an Error if nothing was written.
    virtual Outcome run() = 0;

    /// From 0 to 1, if the length is known.
    virtual std::optional<double> fraction() const = 0;
    virtual void cancel() = 0;
};

/// What the window needs from the rest of the program.
class Host {
public:
    virtual ~Host() = default;

    /// Opens any INPUT of the command line, on any thread. `mode` is for a camera.
    virtual Media open(const std::string& input, const ModeWish& mode) = 0;

    /// On any thread.
    virtual std::vector<CameraDevice> list_cameras() const = 0;

    /// `input` and `chain` tell what it must not write over.
    virtual std::shared_ptr<LiveOutput> start_live(const LiveRequest& request, const std::string& input,
                                                   const Chain& chain, std::function<void()> on_change) = 0;

    virtual std::unique_ptr<ExportTask> make_export(const ExportRequest& request) = 0;

    /// Why the CPU is used although a GPU was wanted; else empty.
    virtual std::string fallback_reason() const = 0;
};

}  // namespace filterdeck
