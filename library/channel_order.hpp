#pragma once

#include "core/plan/plan.hpp"

namespace filterdeck::library {

inline constexpr Swizzle red_for_blue{{2, 1, 0}};

/// Makes a plan do to pixels that start with blue what it did to pixels that start with red, in the same launches.
/// Gives false, and changes nothing, if it has an op that only knows red first.
bool put_blue_first(Plan& plan);

}  // namespace filterdeck::library
