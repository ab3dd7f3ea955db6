#include <algorithm>

#include "core/cpu/block.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"
#include "core/pixel/keys.hpp"

namespace filterdeck::cpu {
namespace {

/// Fills the target with the blocks that draw(block, position in the source) makes.
template <class Draw>
void draw_blocks(const Job& tile, const Draw& draw) {
    for_each_block(Rect::of(tile.target.size()), [&](Block& block, Point position) {
        draw(block, Point{tile.origin.x + position.x, tile.origin.y + position.y});
        store_block(block, tile.target, position);
    });
}

FILTERDECK_VECTORIZED void swizzle_words(const Swizzle step, const ImageView source, const ImageView target) {
    for (int y = 0; y < target.height; ++y) {
        const std::uint8_t* __restrict in = source.row(y);
        std::uint8_t* __restrict out = target.row(y);
        for (int x = 0; x < target.width; ++x) {
            const auto word = load<std::uint32_t>(in + 4 * x);
            const auto moved = [&](int channel) { return (word >> 8 * step.from[channel] & 255) << 8 * channel; };
            store(out + 4 * x, moved(0) | moved(1) | moved(2) | (word & alpha_bits));
        }
    }
}

/// Runs a program that only moves bytes without leaving integers. False for any other.
bool move_bytes(const PixelProgram& op, const Job& tile) {
    if (tile.source.layout != tile.target.layout) return false;
    const ImageView source = tile.source.part(footprint(tile, {1, 1}));
    if (op.steps.empty()) {
        copy_rows(source, tile.target);
        return true;
    }
    const auto* swizzle = std::get_if<Swizzle>(op.steps.data());
    if (op.steps.size() > 1 || swizzle == nullptr || bytes_per_pixel(source.layout) != 4) return false;
    swizzle_words(*swizzle, source, tile.target);
    return true;
}

FILTERDECK_VECTORIZED void draw_ramp(const Ramp ramp, Point position, Block& block) {
    const int count = block.padded_count();
    for (int x = 0; x < count; ++x) {
        const float gray = ramp(position.x + x, position.y);
        block.set(x, Rgba{{gray, gray, gray}});
    }
}

template <class Pairing>
FILTERDECK_VECTORIZED void combine(const Pairing op, Block& __restrict block, const Block& second) {
    const int count = block.padded_count();
    for (int x = 0; x < count; ++x) block.set(x, combined(op, block.pixel(x), second.pixel(x)));
}

template <class Pairing>
void run_with_picture(const Pairing& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) {
        Block second;
        draw_blocks(tile, [&](Block& block, Point position) {
            second.count = block.count;
            load_block(tile.source, position, block);
            load_block(tile.second, position, second);
            combine(op, block, second);
        });
    });
}

template <class Rule>
FILTERDECK_VECTORIZED void map_pixels(const Rule rule, Block& block) {
    const int count = block.padded_count();
    for (int x = 0; x < count; ++x) block.set(x, rule(block.pixel(x)));
}

template <class Colored>
void run_with_color(const Colored& op, const Job& job) {
    Block color;
    color.count = 1;
    load_block(job.second, {}, color);
    for_each_tile(job, band, [rule = rule_for(op, color.pixel(0))](const Job& tile) {
        draw_blocks(tile, [&](Block& block, Point position) {
            load_block(tile.source, position, block);
            map_pixels(rule, block);
        });
    });
}

}  // namespace

void run(const PixelProgram& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) {
        if (move_bytes(op, tile)) return;
        draw_blocks(tile, [&](Block& block, Point position) {
            load_block(tile.source, position, block);
            apply(op, block);
        });
    });
}

void run(const Fill& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) {
        const ImageView first_row = tile.target.part({0, 0, tile.target.width, 1});
        draw_blocks({.target = first_row}, [&op](Block& block, Point /*position*/) {
            for (int x = 0; x < block.count; ++x) block.set(x, op.color);
        });
        for (int y = 1; y < tile.target.height; ++y) {
            std::copy_n(first_row.data, first_row.row_bytes(), tile.target.row(y));
        }
    });
}

void run(const Ramp& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) {
        draw_blocks(tile, [&op](Block& block, Point position) { draw_ramp(op, position, block); });
    });
}

void run(const Composite& op, const Job& job) {
    run_with_picture(op, job);
}

void run(const Difference& op, const Job& job) {
    run_with_picture(op, job);
}

void run(const Cut& op, const Job& job) {
    run_with_picture(op, job);
}

void run(const ChromaKey& op, const Job& job) {
    run_with_color(op, job);
}

void run(const Underlay& op, const Job& job) {
    run_with_color(op, job);
}

}  // namespace filterdeck::cpu
