#include "app/commands/render.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "app/commands/backend_choice.hpp"
#include "app/commands/live_render.hpp"
#include "app/commands/report.hpp"
#include "app/commands/watched_export.hpp"
#include "app/media/live/live_outputs.hpp"
#include "app/media/output_format.hpp"
#include "app/media/paths.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

struct Task {
    std::string input;
    std::string output;
};

/// One task for each file of the inputs, which keeps its name in `folder`.
std::vector<Task> tasks_for_folder(const std::vector<std::string>& inputs, const fs::path& folder) {
    std::vector<Task> tasks;
    std::map<fs::path, fs::path> taken_by;
    for (const std::string& input : inputs) {
        for (const fs::path& file : files_of(input)) {
            if (kind_of(file) != InputKind::file) {
                throw UsageError(
                    fmt::format("{} has no name to keep in {}: give -o a file", shown_name(input), folder.string()));
            }
            const fs::path output = folder / writable_name(file);
            if (const auto [other, is_new] = taken_by.emplace(output, file); !is_new) {
                throw UsageError(fmt::format("{} and {} would both be written to {}", other->second.string(),
                                             file.string(), output.string()));
            }
            tasks.push_back({file, output});
        }
    }
    for (const Task& task : tasks) {
        std::error_code unreadable;
        if (fs::equivalent(fs::absolute(task.input).parent_path(), folder, unreadable)) {
            throw Error(fmt::format("cannot write into {}: it holds the input {}", folder.string(), task.input));
        }
    }
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw Error(fmt::format("cannot write {}: {}", folder.string(), error.message()));
    return tasks;
}

std::vector<Task> tasks_for(const std::vector<std::string>& inputs, const std::string& output) {
    const bool is_null = output == "null";
    if (!is_null && (output.ends_with('/') || kind_of(output) == InputKind::folder))
        return tasks_for_folder(inputs, output);
    if (!is_null && inputs.size() > 1) throw UsageError("several inputs need a folder to go to, as in -o filtered/");
    std::vector<Task> tasks;
    for (const std::string& input : is_null ? with_folders_opened(inputs) : inputs) tasks.push_back({input, output});
    return tasks;
}

/// Says what there is to say of an export, and gives whether it is whole.
bool report(const ExportResult& result, const Task& task, bool in_batch) {
    if (result.cancelled) {
        say(task.output == "null" || task.output == "-" ? "interrupted"
                                                        : "interrupted: " + task.output + " was not written");
        return false;
    }
    for (const std::string& note : result.notes) say(in_batch ? task.input + ": " + note : note);
    const long frames = result.progress.frames;
    const std::string count = fmt::format("{} frame{}", frames, frames == 1 ? "" : "s");
    if (result.progress.dropped > 0)
        say(fmt::format("{} frames came too fast and were dropped", result.progress.dropped));
    if (!result.damage.empty()) {
        say(task.output == "null" ? result.damage : fmt::format("{}; {} written", result.damage, count));
    } else if (isatty(STDERR_FILENO) != 0) {
        say(fmt::format("{}: {} in {:.1f} s", task.output, count, result.progress.seconds));
    }
    return result.damage.empty();
}

}  // namespace

int run_render(const RenderOptions& options) {
    ChosenBackend backend(options.common);
    const std::vector<Task> tasks = tasks_for(options.inputs, options.settings.output);
    ExportSettings settings = options.settings;
    settings.source = options.common.source;
    settings.frames = options.common.frames;

    Stats stats;
    double seconds = 0;
    bool all_whole = true;
    for (const Task& task : tasks) {
        settings.input = task.input;
        settings.output = task.output;
        if (options.microphone && !is_live_output(settings))
            throw UsageError("--microphone needs a camera as the input, and an MP4, MOV, MKV or WebM file to write");
        try {
            const ExportResult result = is_live_output(settings)
                                            ? run_live_render(backend, settings, options.microphone)
                                            : run_watched(backend, settings);
            all_whole = report(result, task, tasks.size() > 1) && all_whole;
            stats.decoder = result.decoder;
            stats.frames += result.progress.frames;
            stats.dropped += result.progress.dropped;
            if (result.damaged_frames) stats.more["damaged"] = static_cast<double>(*result.damaged_frames);
            if (result.faces) stats.more["faces"] += static_cast<double>(*result.faces);
            seconds += result.progress.seconds;
        } catch (const Error& error) {
            if (tasks.size() == 1) throw;
            backend.name();  // One bad file does not end a batch, but this throws if the back end did not start.
            say(error.what());
            all_whole = false;
        }
        if (was_interrupted()) break;
    }
    if (const std::string reason = backend.fallback_reason(); all_whole && !reason.empty())
        say("filtered on the CPU: " + reason);
    stats.backend = backend.name();
    stats.fps = seconds > 0 ? static_cast<double>(stats.frames) / seconds : 0;
    stats.more["seconds"] = seconds;
    write_stats(options.common.stats, stats);
    return all_whole ? 0 : 1;
}

}  // namespace filterdeck
