#include "ui/model/presets.hpp"

#include "core/text/preset.hpp"
#include "ui/model/files.hpp"

namespace filterdeck {
namespace {

std::string user_folder() {
    return config_path("presets/");
}

}  // namespace

Chain PresetEntry::load() const {
    return built_in != nullptr ? *built_in : load_preset(user_preset_path(name));
}

std::vector<PresetEntry> list_presets() {
    std::vector<PresetEntry> presets;
    for (const std::string& name : stems_in(user_folder(), std::string(preset_extension))) {
        presets.push_back({name, user_preset_path(name)});
    }
    for (const BuiltInPreset& preset : built_in_presets()) {
        presets.push_back({std::string(preset.name), std::string(preset.summary), &preset.chain});
    }
    return presets;
}

std::string user_preset_path(const std::string& name) {
    return user_folder() + name + std::string(preset_extension);
}

}  // namespace filterdeck
