#pragma once

#include "core/filter.hpp"

// A filter that lacks a required value is an error wherever pictures are written. The window, where a new filter
// has none yet, leaves it out until it has.
namespace filterdeck {

/// The first required parameter that is unset; null if there is none.
const Parameter* missing_parameter(const Filter& filter);

/// Throws a UsageError that names it. A filter with a required parameter calls this before it lowers itself.
void check_required(const Filter& filter);

void bypass_unfinished(Chain& chain);

}  // namespace filterdeck
