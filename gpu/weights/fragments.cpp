#include "gpu/weights/fragments.hpp"

#include <cuda_fp16.h>

#include <cmath>
#include <initializer_list>

namespace filterdeck::gpu {
namespace {

void append_operand(std::vector<std::uint16_t>& table, Part part, const WeightAt& weight, int indices) {
    for (int lane = 0; lane < 32; ++lane) {
        for (const int pair : {lane % 4 * 2, lane % 4 * 2 + 8}) {
            for (int index = lane / 4; index < indices; index += 8) {
                for (const int slot : {pair, pair + 1}) {
                    const float value = weight(index, slot);
                    table.push_back(
                        __half_raw(__float2half(part == Part::high ? value : value - round_to_half(value))).x);
                }
            }
        }
    }
}

}  // namespace

float round_to_half(float value) {
    return __half2float(__float2half(value));
}

double sum_of(std::span<const float> weights) {
    double sum = 0;
    for (const float weight : weights) sum += weight;
    return sum;
}

double sum_of_magnitudes(std::span<const float> weights) {
    double sum = 0;
    for (const float weight : weights) sum += std::abs(weight);
    return sum;
}

double half_scale(std::span<const float> weights) {
    const double total = sum_of_magnitudes(weights);
    return total > 0 ? std::ldexp(1.0, 14 - std::ilogb(total)) : 1;
}

double rounding_loss(std::span<const float> weights, double scale) {
    double loss = 0;
    for (const float weight : weights) loss += std::abs(weight - round_to_half(weight * scale) / scale);
    return loss;
}

void append_left_operand(std::vector<std::uint16_t>& table, Part part, const WeightAt& weight) {
    append_operand(table, part, weight, 16);
}

void append_right_operand(std::vector<std::uint16_t>& table, Part part, const WeightAt& weight) {
    append_operand(table, part, weight, 8);
}

}  // namespace filterdeck::gpu
