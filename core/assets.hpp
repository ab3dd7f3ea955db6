#pragma once

#include <span>
#include <string_view>

namespace filterdeck {

/// A text file under assets/, embedded by the build.
struct Asset {
    std::string_view name;  ///< Without the folder and the extension.
    std::string_view text;
};

// Each in the order of their names.
std::span<const Asset> custom_assets();
std::span<const Asset> kernel_assets();
std::span<const Asset> preset_assets();

}  // namespace filterdeck
