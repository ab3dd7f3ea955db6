#pragma once

#include "tests/bench/report.hpp"
#include "tests/bench/rig.hpp"

namespace filterdeck::bench {

/// Whole calls of the public library, with their checks and planning, on 1, 3 and 4 channels. Needs CUDA.
void measure_library(Rig& rig, Size size, const Report& report);

}  // namespace filterdeck::bench
