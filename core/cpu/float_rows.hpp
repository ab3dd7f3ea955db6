#pragma once

#include <span>

#include "core/cpu/scratch.hpp"
#include "core/ops.hpp"

// Rows of interleaved floats, on which the linear ops work. They live in Scratch, whose padding the loops run into.
namespace filterdeck::cpu {

/// The last few rows of a tile.
class RowRing {
public:
    /// A tile width at which that many rows stay in the cache.
    static int fitting_width(int rows, Layout layout);

    void reset(int rows, int values);
    float* operator[](int y) const { return data_ + static_cast<std::ptrdiff_t>(y % rows_) * pitch_; }

private:
    Scratch<float> memory_;
    float* data_ = nullptr;
    int rows_ = 1;
    int pitch_ = 0;
};

/// `count` is in values. If `weighted`, the pixels are rgba and their colour is multiplied by their alpha.
void to_floats(const std::uint8_t* bytes, int count, bool weighted, float* out);

struct Tap {
    const float* values;
    float weight;
};

/// out[i] is the sum of each tap's weight * values[i].
void weighted_sum(std::span<const Tap> taps, int count, float* out);

/// Turns sums of rgba pixels that were weighted by alpha, and by weights that total `gain`, into straight pixels.
void unweight(float* sums, int count, float gain);

/// Rounds and saturates.
void to_bytes(const float* values, int count, std::uint8_t* out);

/// Stores row `y` from sums whose weights total 1, and which were weighted by alpha if the target has any.
void store_means(float* sums, ImageView target, int y);

/// Gives row `y` of the target the source's alpha, if its pixels have a fourth byte.
void keep_alpha(const Job& job, int y);

}  // namespace filterdeck::cpu
