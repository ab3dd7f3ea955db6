#pragma once

#include <string>
#include <string_view>

#include "core/parameter.hpp"

namespace filterdeck {

/// Reads the text of a .cube file, 1D or 3D. Throws an Error that gives the cause and the line.
Lut parse_cube(std::string_view text);

/// Throws an Error that names the file.
LutFile load_cube(const std::string& path);

}  // namespace filterdeck
