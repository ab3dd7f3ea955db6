#pragma once

#include <string>
#include <string_view>

#include "core/limits.hpp"

namespace filterdeck {

/// Throws a UsageError if `text` is over the limit or is not text. `name` is what the message calls it.
void check_text(std::string_view text, std::string_view name, std::size_t limit = max_text_bytes);

/// Throws an Error if the file cannot be read, and as check_text does.
std::string read_text_file(const std::string& path, std::size_t limit = max_text_bytes);

/// Writes under another name and renames, so that the file is either whole or as it was. Throws an Error.
void write_text_file(const std::string& path, std::string_view text);

/// In lower case, with the dot.
std::string extension_of(const std::string& path);

/// `path` as seen from `folder`, which may be empty for the working folder. A leading `~/` is the home folder.
std::string resolve_path(std::string_view path, std::string_view folder);

}  // namespace filterdeck
