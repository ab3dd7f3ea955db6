#include "ui/model/settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text/preset.hpp"
#include "core/text/text_file.hpp"
#include "ui/model/files.hpp"

namespace filterdeck {
namespace {

constexpr int format_version = 1;
constexpr std::size_t most_recent_inputs = 10;

std::string settings_path() {
    return config_path("settings.json");
}

std::string last_chain_path() {
    return config_path("last-chain" + std::string(preset_extension));
}

Settings read_settings(const std::string& path) {
    const auto json = nlohmann::json::parse(read_text_file(path), nullptr, false);
    try {
        if (json.at("version") != format_version) throw Error(path + ": another version of filterdeck wrote it");
        const auto length = [&](const char* key, int least) {
            return std::clamp(json.at(key).get<int>(), least, max_frame_side);
        };
        return {{length("width", 1), length("height", 1)},
                length("panel_width", Settings::least_panel_width),
                json.at("recent")};
    } catch (const nlohmann::json::exception&) {
        throw Error(path + ": it is damaged");
    }
}

template <class Contents>
Contents load_or_set_aside(const std::string& path, Contents (*read)(const std::string&), Notices& notices) {
    try {
        if (file_exists(path)) return read(path);
    } catch (const Error& error) {
        notices.post(Tone::warning, error.what() + (". It is set aside as " + short_name(set_aside(path))));
    }
    return {};
}

}  // namespace

void Settings::remember_input(const std::string& input) {
    // A stream's address may hold a password, and a pipe cannot be opened again.
    if (!file_exists(input)) return;
    const std::string path = absolute_input(input);
    std::erase(recent_inputs, path);
    recent_inputs.insert(recent_inputs.begin(), path);
    recent_inputs.resize(std::min(recent_inputs.size(), most_recent_inputs));
}

Settings load_settings(Notices& notices) {
    return load_or_set_aside(settings_path(), read_settings, notices);
}

Chain load_last_chain(Notices& notices) {
    return load_or_set_aside(last_chain_path(), load_preset, notices);
}

void save_settings(const Settings& settings, const Chain& last_chain) {
    const nlohmann::json json{{"version", format_version},
                              {"width", settings.window.width},
                              {"height", settings.window.height},
                              {"panel_width", settings.panel_width},
                              {"recent", settings.recent_inputs}};
    make_folders_for(settings_path());
    write_text_file(settings_path(), json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
    save_preset(last_chain_path(), last_chain);
}

}  // namespace filterdeck
