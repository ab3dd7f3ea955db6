#pragma once

#include <string>
#include <string_view>

#include "core/filter.hpp"

namespace filterdeck {

/// Reads `name:key=value:key=value`. Relative paths start at `folder`, or at the working folder if it is empty.
/// Throws a UsageError that names the filter and the cause, or an Error for a file that cannot be used.
Filter parse_filter(std::string_view text, std::string_view folder = {});

/// Text that parse_filter reads back as the same filter, but for `bypassed`. Defaults are left out.
std::string format_filter(const Filter& filter);

/// Whether `value`, as text for `parameter`, is the path of a file.
bool holds_path(const Parameter& parameter, std::string_view value);

/// One argument for a POSIX shell, in quotes if it needs them.
std::string shell_quote(std::string_view argument);

/// `-f FILTER -f FILTER` for a shell, without the bypassed filters.
std::string format_arguments(const Chain& chain);

}  // namespace filterdeck
