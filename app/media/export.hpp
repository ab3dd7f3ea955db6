#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/media/input.hpp"
#include "core/filter.hpp"
#include "core/live/camera.hpp"

namespace filterdeck {

struct ExportSettings {
    std::string input{};
    std::string output{};  ///< Any OUTPUT of the command line but a folder.
    Chain chain{};
    SourceOptions source{};
    Time from{};               ///< Starts with the frame that shows at this time of the source.
    std::optional<Time> to{};  ///< Ends before the first frame at or after this time.
    std::optional<long> frames{};
    std::optional<int> quality{};  ///< From 0 to 100.
    std::string encoder{};         ///< FFmpeg's name for it; empty for the format's usual one.
    bool overwrite = false;
    std::shared_ptr<FaceFinder> face_finder{};  ///< Null for the usual one.
    std::shared_ptr<SideInputs> side_inputs{};  ///< Null to open them for this export alone.
};

/// The input and the pictures that the chain names, which no output may replace.
std::vector<std::filesystem::path> files_read_by(const ExportSettings& settings);

/// Throws a UsageError unless the part asked for ends after it starts, and the encoder exists.
void check_settings(const ExportSettings& settings);

struct ExportProgress {
    long frames = 0;
    long dropped = 0;                  ///< Only a live source drops frames.
    double seconds = 0;                ///< Since the export began.
    std::optional<double> fraction{};  ///< From 0 to 1, if the length is known.
};

struct ExportResult {
    ExportProgress progress{};
    bool cancelled = false;  ///< Nothing was written.
    std::string decoder{};
    std::vector<std::string> notes{};      ///< What was changed or left out, a line each.
    std::string damage{};                  ///< If set, where the input broke. What decoded was still written.
    std::optional<long> damaged_frames{};  ///< Of a camera, which are skipped.
    std::optional<long> faces{};           ///< How many were covered, if a filter asks for them.

    void count_losses(const CameraStatus& camera);
};

/// Filters one input into one output. run() blocks; any other thread may watch or end it.
class Export {
public:
    Export(Backend& backend, ExportSettings settings);

    /// Call once. If it throws an Error, there is no new file and an existing one is untouched.
    ExportResult run();

    ExportProgress progress() const;

    /// Ends soon and discards the output, except that a live source's recording is kept.
    void cancel() { cancelled_ = true; }

private:
    class Run;

    Backend& backend_;
    ExportSettings settings_;
    std::atomic<bool> cancelled_ = false;
    mutable std::mutex mutex_;
    ExportProgress progress_;
};

}  // namespace filterdeck
