#pragma once

#include <string>
#include <vector>

#include "app/commands/options.hpp"
#include "app/media/export.hpp"

namespace filterdeck {

struct RenderOptions {
    CommonOptions common{};
    std::vector<std::string> inputs{};
    ExportSettings settings{};  ///< What `common` and `inputs` do not give. The output may be a folder.
    bool microphone = false;
    bool skip_existing = false;
    std::optional<int> jobs{};  ///< How many files to export at a time; unset to suit the files and the machine.
};

/// Gives the exit status.
int run_render(const RenderOptions& options);

}  // namespace filterdeck
