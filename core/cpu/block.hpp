#pragma once

#include "core/frame.hpp"
#include "core/ops.hpp"

namespace filterdeck::cpu {

/// A run of pixels with each channel apart, the form in which per-pixel arithmetic vectorises.
struct alignas(64) Block {
    static constexpr int capacity = 512;
    float r[capacity] = {};
    float g[capacity] = {};
    float b[capacity] = {};
    float alpha[capacity] = {};
    int count = 0;

    Rgb color(int index) const { return {r[index], g[index], b[index]}; }
    Rgba pixel(int index) const { return {color(index), alpha[index]}; }
    void set(int index, Rgb value) {
        r[index] = value.r;
        g[index] = value.g;
        b[index] = value.b;
    }
    void set(int index, Rgba value) {
        set(index, value.color);
        alpha[index] = value.alpha;
    }

    /// Arithmetic runs on whole vectors, so that a pixel's result does not depend on where it falls in a block.
    int padded_count() const { return round_up(count, 8); }
};

/// Calls body(block, position) for runs of pixels that cover `area`, with the block's count set.
template <class Body>
void for_each_block(Rect area, const Body& body) {
    Block block;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; x += Block::capacity) {
            block.count = std::min(Block::capacity, area.x + area.width - x);
            body(block, Point{x, y});
        }
    }
}

void load_block(ImageView source, Point position, Block& block);

/// Rounds and saturates.
void store_block(const Block& block, ImageView target, Point position);

void apply(const ColorMatrix& matrix, Block& block);
void apply_tone_map(Transfer transfer, Block& block);

/// Each step reads rounded colours.
void apply(const PixelProgram& program, Block& block);

}  // namespace filterdeck::cpu
