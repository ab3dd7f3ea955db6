#pragma once

#include <ostream>
#include <span>

#include "core/ops.hpp"
#include "tests/support/random.hpp"

namespace filterdeck::test {

/// An op, and how large its result is.
struct Recipe {
    Op op{};
    double scale_x = 1;
    double scale_y = 1;

    Size result_size(Size source) const;
};

/// Makes ops of one kind. Each variant is a case worth meeting on every run, with its other parameters drawn at
/// random; the first is an everyday one. From `variants` on, all parameters are drawn.
struct Family {
    const char* name;
    int variants;
    Recipe (*make)(int variant, Random& random, Size source);

    /// Half of the time one of the variants.
    Recipe any(Random& random, Size source) const { return make(random.between(0, 2 * variants - 1), random, source); }
};

inline void PrintTo(const Family& family, std::ostream* out) {
    *out << family.name;
}

std::span<const Family> families();

PixelStep random_step(Random& random);

}  // namespace filterdeck::test
