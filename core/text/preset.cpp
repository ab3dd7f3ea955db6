#include "core/text/preset.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "core/assets.hpp"
#include "core/error.hpp"
#include "core/text/filter_text.hpp"
#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view version_line = "filterdeck preset 1";
constexpr std::string_view bypass_mark = "off";

/// Calls `read`, and puts `place` before the message of an error, whose kind decides the exit status.
template <class Read>
auto reading(std::string_view place, Read read) {
    try {
        return read();
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}: {}", place, error.what()));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", place, error.what()));
    }
}

void check_version(std::string_view line) {
    const std::string lower = lowercase(plain_punctuation(line));
    const std::vector<std::string_view> words = split(lower, " \t");
    if (words == split(version_line, " ")) return;
    if (words.size() == 3 && words[0] == "filterdeck" && words[1] == "preset") {
        throw UsageError(fmt::format("this filterdeck reads version 1 of presets, not {}", excerpt(words[2])));
    }
    throw UsageError(fmt::format("a preset starts with the line '{}', not {}", version_line, excerpt(line)));
}

Filter parse_line(std::string_view line, std::string_view folder) {
    const bool bypassed = lowercase(line.substr(0, line.find_first_of(" \t"))) == bypass_mark;
    Filter filter = parse_filter(line.substr(bypassed ? bypass_mark.size() : 0), folder);
    filter.bypassed = bypassed;
    return filter;
}

Filter with_paths_from(Filter filter, std::string_view folder) {
    for (const Parameter& parameter : filter.type->parameters) {
        Value& value = filter[parameter.name];
        auto* lut = std::get_if<LutFile>(&value);
        auto* code = std::get_if<CodeFile>(&value);
        std::string* path = lut ? &lut->path : code ? &code->path : std::get_if<std::string>(&value);
        if (!path || !holds_path(parameter, *path) || path->starts_with("/dev/")) continue;
        *path = fs::absolute(*path).lexically_normal().lexically_proximate(folder).string();
        // A file may be called "white" or "pattern".
        if (!holds_path(parameter, *path) || path->starts_with('~')) path->insert(0, "./");
    }
    return filter;
}

/// Absolute and without links, so that a path through `..` leads where it seems to.
std::string folder_of(const std::string& path) {
    std::error_code error;
    const fs::path file = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) throw Error(fmt::format("cannot use {}: {}", path, error.message()));
    return file.parent_path().string();
}

}  // namespace

Chain parse_preset(std::string_view text, std::string_view folder) {
    check_text(text, "the preset");
    Chain chain;
    bool versioned = false;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        if (line.empty() || line.starts_with('#')) continue;
        reading(fmt::format("line {}", number), [&] {
            if (!std::exchange(versioned, true)) return check_version(line);
            chain.push_back(parse_line(line, folder));
            check_length(chain);
        });
    }
    if (!versioned)
        throw UsageError(fmt::format("the preset is empty; it must start with the line '{}'", version_line));
    return chain;
}

std::string format_preset(const Chain& chain, std::string_view folder) {
    std::string text = fmt::format("{}\n", version_line);
    for (const Filter& filter : chain) {
        const std::string line = format_filter(folder.empty() ? filter : with_paths_from(filter, folder));
        if (line.find_first_of("\r\n") != std::string::npos) {
            throw Error(fmt::format("{}: a preset cannot hold a name with a line break", filter.type->name));
        }
        text += filter.bypassed ? fmt::format("{} {}\n", bypass_mark, line) : line + '\n';
    }
    return text;
}

Chain load_preset(const std::string& path) {
    const std::string text = read_text_file(path);
    return reading(path, [&] { return parse_preset(text, folder_of(path)); });
}

void save_preset(const std::string& path, const Chain& chain) {
    const std::string text = format_preset(chain, folder_of(path));
    check_text(text, "the preset");
    write_text_file(path, text);
}

std::span<const BuiltInPreset> built_in_presets() {
    static const std::vector<BuiltInPreset> presets = [] {
        std::vector<BuiltInPreset> read;
        for (const Asset& asset : preset_assets()) {
            std::string_view comment = asset.text.substr(asset.text.find('#') + 1);
            read.push_back({asset.name, trim(take_line(comment)), parse_preset(asset.text)});
        }
        return read;
    }();
    return presets;
}

Chain find_preset(const std::string& path_or_name) {
    std::error_code ignored;
    for (const BuiltInPreset& preset : built_in_presets()) {
        if (preset.name == path_or_name && !fs::is_regular_file(path_or_name, ignored)) return preset.chain;
    }
    return load_preset(path_or_name);
}

}  // namespace filterdeck
