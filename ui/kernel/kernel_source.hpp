#pragma once

#include "ui/session.hpp"

namespace filterdeck {

struct Generator;

/// The list of built-in kernels and generators, and the sliders of the generator that made the kernel.
class KernelSource {
public:
    void draw_list(Filter& convolve, float width);

    /// Draws nothing once the kernel has been changed in another way.
    void draw_sliders(Session& session, Card& card);

private:
    void generate(Filter& convolve);

    const Generator* generator_ = nullptr;
    std::vector<Value> values_;
    Kernel generated_;
};

}  // namespace filterdeck
