#pragma once

#include <span>
#include <string_view>

#include "core/kernel.hpp"

namespace filterdeck {

std::span<const std::string_view> built_in_kernel_names();

/// Null if there is none of that name.
const Kernel* find_built_in_kernel(std::string_view name);

}  // namespace filterdeck
