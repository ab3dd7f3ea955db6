#include "core/cpu/run.hpp"
#include "core/custom/code_runtime.hpp"

namespace filterdeck::cpu {

void run(const Custom& /*op*/, const Job& /*job*/) {
    throw Error(custom_needs_cuda);
}

}  // namespace filterdeck::cpu
