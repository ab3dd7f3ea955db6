#include "ui/model/files.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>

#include "core/error.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {

namespace fs = std::filesystem;

std::string free_name(const std::string& start, const std::string& end) {
    std::string name = start + end;
    for (int number = 2; file_exists(name); ++number)
        name.replace(start.size(), name.size(), "-" + std::to_string(number) + end);
    return name;
}

std::string dated_name(const std::string& start, const std::string& end) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    std::array<char, 64> date{};
    std::strftime(date.data(), date.size(), "-%F-%H%M%S", localtime_r(&now, &local));
    return free_name(start + date.data(), end);
}

bool file_exists(const std::string& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

std::string short_name(const std::string& input) {
    const std::string name = fs::path(input).filename();
    return name.empty() || input.find("://") != std::string::npos ? input : name;
}

std::string absolute_input(const std::string& input) {
    const bool is_path =
        file_exists(input) || (input.find('%') != std::string::npos && input.find("://") == std::string::npos);
    return is_path ? fs::absolute(input).string() : input;
}

std::string folder_of(const std::string& input) {
    std::error_code unreadable;
    const fs::path folder =
        fs::is_regular_file(input, unreadable) ? fs::absolute(input).parent_path() : fs::current_path(unreadable);
    return folder / "";
}

std::string suggest_output(const std::string& input, const std::string& extension) {
    const std::string stem = file_exists(input) ? fs::path(input).stem().string() + "-" : "";
    return free_name(folder_of(input) + stem + "filtered", extension);
}

std::string config_folder() {
    const char* folder = std::getenv("XDG_CONFIG_HOME");
    return folder != nullptr && folder[0] == '/' ? folder : resolve_path("~/.config", {});
}

std::string config_path(const std::string& name) {
    return config_folder() + "/filterdeck/" + name;
}

void make_folders_for(const std::string& path) {
    const std::string folder = fs::path(path).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw Error(folder + ": " + error.message());
}

std::string set_aside(const std::string& path) {
    std::string name = free_name(path, ".damaged");
    std::error_code error;
    fs::rename(path, name, error);
    return error ? path : name;
}

std::vector<std::string> stems_in(const std::string& folder, const std::string& extension) {
    std::vector<std::string> stems;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        if (entry.path().extension() == extension) stems.push_back(entry.path().stem());
    }
    std::ranges::sort(stems);
    return stems;
}

}  // namespace filterdeck
