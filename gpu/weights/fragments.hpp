#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// Weights laid out as the operands of the tensor cores' 16 x 8 x 16 product, so that a lane needs one load.
//
// Lane 4g + t holds rows g and g + 8 of the left operand, column g of the right one, and along the shared axis the
// slots 2t, 2t + 1, 2t + 8 and 2t + 9. Of the result it holds rows g and g + 8 and columns 2t and 2t + 1.
namespace filterdeck::gpu {

/// The pixel, of a run of 16, that goes in a slot so that each lane has one quad.
constexpr int quad_order(int slot) {
    return slot % 8 / 2 * 4 + slot / 8 * 2 + slot % 2;
}

/// The nearest half.
float round_to_half(float value);

/// The power of two that brings the sum of the weights' magnitudes near the top of a half's range.
double half_scale(std::span<const float> weights);

double sum_of(std::span<const float> weights);
double sum_of_magnitudes(std::span<const float> weights);

/// How much rounding the scaled weights to halves changes them in all, as a weight.
double rounding_loss(std::span<const float> weights, double scale);

/// Gives an operand's value at its own row or column, and at a slot of the shared axis.
using WeightAt = std::function<float(int index, int slot)>;

/// Which half of a weight: the nearest, or what that leaves over. The two together have 22 bits.
enum class Part : std::uint8_t { high, low };

/// Appends 32 lanes of eight halves.
void append_left_operand(std::vector<std::uint16_t>& table, Part part, const WeightAt& weight);

/// Appends 32 lanes of four halves.
void append_right_operand(std::vector<std::uint16_t>& table, Part part, const WeightAt& weight);

}  // namespace filterdeck::gpu
