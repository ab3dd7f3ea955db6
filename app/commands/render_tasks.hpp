#pragma once

#include <string>
#include <vector>

namespace filterdeck {

/// One export of a `render` command.
struct RenderTask {
    std::string input;
    std::string output;
};

/// Pairs the inputs, and the files of those that are folders, with their outputs. An output folder is made. Throws,
/// before it changes anything, if two would share a name or the folder holds an input.
std::vector<RenderTask> tasks_for(const std::vector<std::string>& inputs, const std::string& output);

/// Whether an earlier run has left its output. A file only gets its name once it is complete.
bool is_done(const RenderTask& task);

}  // namespace filterdeck
