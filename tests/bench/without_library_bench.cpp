#include "tests/bench/library_bench.hpp"

namespace filterdeck::bench {

void measure_library(Rig& /*rig*/, Size /*size*/, const Report& /*report*/) {}

}  // namespace filterdeck::bench
