#pragma once

#include <string>
#include <vector>

#include "core/filter.hpp"

namespace filterdeck {

/// A row of the Presets menu.
struct PresetEntry {
    std::string name{};
    std::string summary{};
    const Chain* built_in = nullptr;  ///< Null for one of the user's own.

    Chain load() const;
};

/// The user's own, then the built-in ones.
std::vector<PresetEntry> list_presets();

/// Where the user's preset of that name is kept.
std::string user_preset_path(const std::string& name);

}  // namespace filterdeck
