#pragma once

#include <string>

#include "core/frame.hpp"
#include "core/ops.hpp"

// Each of these holds a result to the reference, and gives one line that says what is wrong with it, or nothing.
// Every view and frame is in host memory.
namespace filterdeck::test {

/// Checks the whole target, or where that would be slow, its corners and other parts spread over it.
std::string find_fault(const Op& op, const Job& job);

/// Checks only `area` of the target.
std::string find_fault(const Op& op, const Job& job, Rect area);

std::string find_unpack_fault(const Frame& frame, ImageView result);
std::string find_pack_fault(ImageView source, const Frame& result);

/// For two results that must have the same bytes.
std::string find_difference(ImageView got, ImageView wanted);

}  // namespace filterdeck::test
