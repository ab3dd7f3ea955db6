#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/filter.hpp"

namespace filterdeck {

inline constexpr std::string_view preset_extension = ".preset";

/// Reads a version line and then one filter a line. Relative paths start at `folder`, or at the working folder if it
/// is empty. Throws as parse_filter does, with the line's number.
Chain parse_preset(std::string_view text, std::string_view folder = {});

/// Text that parse_preset reads back as the same chain. With a `folder`, paths are written relative to it.
std::string format_preset(const Chain& chain, std::string_view folder = {});

/// Its errors name the file.
Chain load_preset(const std::string& path);

/// The file is either written whole or left as it was. Throws an Error.
void save_preset(const std::string& path, const Chain& chain);

struct BuiltInPreset {
    std::string_view name;
    std::string_view summary;
    Chain chain;
};

std::span<const BuiltInPreset> built_in_presets();

/// The preset in a file or, where there is no such file, the built-in one of that name.
Chain find_preset(const std::string& path_or_name);

}  // namespace filterdeck
