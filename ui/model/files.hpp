#pragma once

#include <string>
#include <vector>

// Paths as the window needs them.
namespace filterdeck {

bool file_exists(const std::string& path);

/// The last part of a path; a URL as it is.
std::string short_name(const std::string& input);

/// An input that names a file, from the root; any other as it is.
std::string absolute_input(const std::string& input);

/// The folder of a file, else the working folder; with a final slash.
std::string folder_of(const std::string& input);

/// `start` and `end`, with a number between them if that name is taken.
std::string free_name(const std::string& start, const std::string& end);

/// The same with the date and time between them.
std::string dated_name(const std::string& start, const std::string& end);

/// A free name beside `input`, for what is made from it.
std::string suggest_output(const std::string& input, const std::string& extension);

/// XDG_CONFIG_HOME, or what stands for it.
std::string config_folder();

/// A path within the program's own folder there.
std::string config_path(const std::string& name);

/// Makes the folders that `path` would be in. Throws an Error.
void make_folders_for(const std::string& path);

/// Renames a file that cannot be read, so that nothing overwrites it, and gives its new name.
std::string set_aside(const std::string& path);

/// The names, less the extension, of the files in `folder` that have it; sorted.
std::vector<std::string> stems_in(const std::string& folder, const std::string& extension);

}  // namespace filterdeck
