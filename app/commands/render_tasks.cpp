#include "app/commands/render_tasks.hpp"

#include <fmt/core.h>

#include <map>

#include "app/media/output_format.hpp"
#include "app/media/paths.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

/// One task for each file of the inputs, which keeps its name in `folder`.
std::vector<RenderTask> tasks_for_folder(const std::vector<std::string>& inputs, const fs::path& folder) {
    std::vector<RenderTask> tasks;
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
    for (const RenderTask& task : tasks) {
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

}  // namespace

std::vector<RenderTask> tasks_for(const std::vector<std::string>& inputs, const std::string& output) {
    const bool is_null = output == "null";
    if (!is_null && (output.ends_with('/') || kind_of(output) == InputKind::folder))
        return tasks_for_folder(inputs, output);
    if (!is_null && inputs.size() > 1) throw UsageError("several inputs need a folder to go to, as in -o filtered/");
    std::vector<RenderTask> tasks;
    for (const std::string& input : is_null ? with_folders_opened(inputs) : inputs) tasks.push_back({input, output});
    return tasks;
}

bool is_done(const RenderTask& task) {
    if (task.output == "null" || task.output == "-") return false;
    std::error_code absent;
    if (fs::is_regular_file(task.output, absent)) return !fs::equivalent(task.input, task.output, absent);
    const std::optional<Numbered> sequence = is_still_name(task.output) ? Numbered::parse(task.output) : std::nullopt;
    return sequence && !sequence->existing().empty();
}

}  // namespace filterdeck
