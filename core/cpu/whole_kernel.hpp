#pragma once

#include "core/ops.hpp"

namespace filterdeck::cpu {

/// Whether the weights and bias are whole numbers and every sum fits 16 bits, as with most edge and sharpen kernels.
bool has_whole_sums(const Convolve& op);

/// Convolves in 16-bit integers, twice as many to a vector as floats. Keeps alpha.
void convolve_whole(const Convolve& op, const Job& job);

}  // namespace filterdeck::cpu
