#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/filter.hpp"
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

    /// Opens any INPUT of the command line, on any thread.
    virtual Media open(const std::string& input) = 0;

    virtual std::unique_ptr<ExportTask> make_export(const ExportRequest& request) = 0;

    /// Why the CPU is used although a GPU was wanted; else empty.
    virtual std::string fallback_reason() const = 0;
};

}  // namespace filterdeck
