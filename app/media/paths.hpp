#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What the names on a command line stand for.
namespace filterdeck {

enum class InputKind : std::uint8_t { file, folder, sequence, camera, test_card, url, standard_input };

/// Whatever exists under that name is a file or a folder, however else the name could be read.
InputKind kind_of(const std::string& input);

/// The input as messages show it: a URL loses its password.
std::string shown_name(const std::string& input);

bool is_still_name(const std::filesystem::path& path);

/// Whether the extension is that of a video or a still.
bool is_media_name(const std::filesystem::path& path);

/// A path whose last part holds a number, written as `%d` or `%04d`.
struct Numbered {
    std::filesystem::path folder;
    std::string before;
    std::size_t digits = 0;
    std::string after;

    static std::optional<Numbered> parse(const std::filesystem::path& path);
    std::string name(long number) const;

    /// The files that match, by rising number.
    std::vector<std::filesystem::path> existing() const;
};

/// The videos and stills of a folder, in natural order, or the files of a sequence; else the input alone.
std::vector<std::filesystem::path> files_of(const std::string& input);

/// A folder of stills plays as one video, and any other folder stands for its files.
std::vector<std::string> with_folders_opened(const std::vector<std::string>& inputs);

}  // namespace filterdeck
