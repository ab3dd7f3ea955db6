#pragma once

#include "core/assets.hpp"

// Files that the build puts into the program.
namespace filterdeck {

std::span<const Asset> vertex_shaders();
std::span<const Asset> fragment_shaders();

extern const std::string_view regular_font_file;
extern const std::string_view strong_font_file;
extern const std::string_view code_font_file;

}  // namespace filterdeck
