#pragma once

#include <span>

#include "core/frame.hpp"
#include "core/ops.hpp"
#include "gpu/runtime/context.hpp"

namespace filterdeck::gpu {

/// Jobs travel as kernel arguments, which holds this many without slowing the launch.
inline constexpr std::size_t jobs_per_launch = 16;

/// From 1 to jobs_per_launch jobs, none empty, whose sources share a layout.
using Jobs = std::span<const Job>;

void run(Context& context, const PixelProgram& op, Jobs jobs);
void run(Context& context, const Fill& op, Jobs jobs);
void run(Context& context, const Ramp& op, Jobs jobs);
void run(Context& context, const Composite& op, Jobs jobs);
void run(Context& context, const FindScreen& op, Jobs jobs);
void run(Context& context, const ChromaKey& op, Jobs jobs);
void run(Context& context, const Difference& op, Jobs jobs);
void run(Context& context, const Cut& op, Jobs jobs);
void run(Context& context, const Underlay& op, Jobs jobs);
void run(Context& context, const Blend& op, Jobs jobs);
void run(Context& context, const WindowMean& op, Jobs jobs);
void run(Context& context, const Convolve& op, Jobs jobs);
void run(Context& context, const Separable& op, Jobs jobs);
void run(Context& context, const Gradient& op, Jobs jobs);
void run(Context& context, const Median& op, Jobs jobs);
void run(Context& context, const Extreme& op, Jobs jobs);
void run(Context& context, const Bilateral& op, Jobs jobs);
void run(Context& context, const Pixelate& op, Jobs jobs);
void run(Context& context, const VariableBlur& op, Jobs jobs);
void run(Context& context, const Resize& op, Jobs jobs);
void run(Context& context, const Warp& op, Jobs jobs);
void run(Context& context, const Orient& op, Jobs jobs);
void run(Context& context, const Custom& op, Jobs jobs);

void unpack(Context& context, const Frame& frame, const PixelProgram& program, ImageView target);
void pack(Context& context, ImageView source, const Frame& frame);

/// Into a table of 32-bit sums that is one wider and taller than the source.
void sum_areas(Context& context, ImageView source, Plane sums);

// Paths that more than one op takes.

/// For kernels of at most 3 x 3.
void convolve_small(Context& context, const Convolve& op, Jobs jobs);

/// To exactly half the size, by `linear`, `area` or `cubic`.
void halve(Context& context, const Resize& op, Jobs jobs);

/// Any method but `nearest`, at any ratio; it is quick where the picture shrinks much.
void reduce(Context& context, const Resize& op, Jobs jobs);

/// Any method but `nearest`, where no side shrinks by more than max_banded_reduction.
void resize_banded(Context& context, const Resize& op, Jobs jobs);
inline constexpr int max_banded_reduction = 3;

}  // namespace filterdeck::gpu
