#pragma once

#include "core/plan/plan.hpp"

// Rewrites of a whole plan that change no pixel of its result.
namespace filterdeck {

/// Drops the steps and inputs whose images nothing reads.
void drop_unused(Plan& plan);

/// Joins each per-pixel program to the program or the input before it.
void fold_pixel_programs(Plan& plan);

}  // namespace filterdeck
