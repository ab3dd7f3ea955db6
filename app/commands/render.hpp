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
};

/// Gives the exit status.
int run_render(const RenderOptions& options);

}  // namespace filterdeck
