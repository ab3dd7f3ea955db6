#pragma once

#include "core/frame.hpp"
#include "core/ops.hpp"

// What the CPU back end's queue calls. Each spreads its work over the cores, and returns when it is done.
namespace filterdeck::cpu {

void run(const PixelProgram& op, const Job& job);
void run(const Fill& op, const Job& job);
void run(const Ramp& op, const Job& job);
void run(const Composite& op, const Job& job);
void run(const FindScreen& op, const Job& job);
void run(const ChromaKey& op, const Job& job);
void run(const Difference& op, const Job& job);
void run(const Cut& op, const Job& job);
void run(const Underlay& op, const Job& job);
void run(const Blend& op, const Job& job);
void run(const WindowMean& op, const Job& job);
void run(const Convolve& op, const Job& job);
void run(const Separable& op, const Job& job);
void run(const Gradient& op, const Job& job);
void run(const Median& op, const Job& job);
void run(const Extreme& op, const Job& job);
void run(const Bilateral& op, const Job& job);
void run(const Pixelate& op, const Job& job);
void run(const VariableBlur& op, const Job& job);
void run(const Resize& op, const Job& job);
void run(const Warp& op, const Job& job);
void run(const Orient& op, const Job& job);
void run(const Custom& op, const Job& job);

void unpack(const Frame& frame, const PixelProgram& program, ImageView target);
void pack(ImageView source, const Frame& frame);

}  // namespace filterdeck::cpu
