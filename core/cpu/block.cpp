#include "core/cpu/block.hpp"

#include "core/cpu/simd.hpp"
#include "core/overloaded.hpp"
#include "core/pixel/tone_map.hpp"

// glibc has vector forms of these, but tells the compiler so only under -ffast-math.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
extern "C" __attribute__((simd("notinbranch"))) float powf(float, float) noexcept;
extern "C" __attribute__((simd("notinbranch"))) float expf(float) noexcept;
#endif

namespace filterdeck::cpu {
namespace {

template <class Map>
void map_colors(Block& block, const Map map) {
    const int count = block.padded_count();
    for (int index = 0; index < count; ++index) block.set(index, map(block.color(index)));
}

template <class Step>
FILTERDECK_VECTORIZED void apply_step(const Step& step, Block& block) {
    const auto whole = [](float value) { return static_cast<float>(to_code(value, 255)); };
    map_colors(block, [=](Rgb color) { return step({whole(color.r), whole(color.g), whole(color.b)}); });
}

}  // namespace

FILTERDECK_VECTORIZED void load_block(ImageView source, Point position, Block& block) {
    const std::uint8_t* __restrict in = source.row(position.y) + position.x * bytes_per_pixel(source.layout);
    const int count = block.count;
    const auto number = [](std::uint8_t byte) { return static_cast<float>(byte); };
    if (source.layout == Layout::gray) {
        for (int x = 0; x < count; ++x) block.set(x, Rgba{{number(in[x]), number(in[x]), number(in[x])}});
    } else if (source.layout == Layout::rgb) {
        for (int x = 0; x < count; ++x) {
            block.set(x, Rgba{{number(in[3 * x]), number(in[3 * x + 1]), number(in[3 * x + 2])}});
        }
    } else {
        const std::uint32_t opaque = source.layout == Layout::rgbx ? alpha_bits : 0;
        for (int x = 0; x < count; ++x) {
            const std::uint32_t word = load<std::uint32_t>(in + 4 * x) | opaque;
            block.set(x, Rgba{{channel_of(word, 0), channel_of(word, 1), channel_of(word, 2)}, channel_of(word, 3)});
        }
    }
}

FILTERDECK_VECTORIZED void store_block(const Block& block, ImageView target, Point position) {
    std::uint8_t* __restrict out = target.row(position.y) + position.x * bytes_per_pixel(target.layout);
    const int count = block.count;
    const auto color = [&](int x) {
        return to_byte(block.r[x]) | to_byte(block.g[x]) << 8 | to_byte(block.b[x]) << 16;
    };
    if (target.layout == Layout::gray) {
        for (int x = 0; x < count; ++x) out[x] = to_byte(block.r[x]);
    } else if (target.layout == Layout::rgb) {
        for (int x = 0; x < count; ++x) {
            out[3 * x] = to_byte(block.r[x]);
            out[3 * x + 1] = to_byte(block.g[x]);
            out[3 * x + 2] = to_byte(block.b[x]);
        }
    } else if (target.layout == Layout::rgbx) {
        for (int x = 0; x < count; ++x) store(out + 4 * x, color(x) | alpha_bits);
    } else {
        for (int x = 0; x < count; ++x) store(out + 4 * x, color(x) | to_byte(block.alpha[x]) << 24);
    }
}

FILTERDECK_VECTORIZED void apply(const ColorMatrix& matrix, Block& block) {
    map_colors(block, matrix);
}

FILTERDECK_VECTORIZED void apply_tone_map(Transfer transfer, Block& block) {
    if (transfer == Transfer::pq) map_colors(block, [](Rgb color) { return tone_map(color, Transfer::pq); });
    if (transfer == Transfer::hlg) map_colors(block, [](Rgb color) { return tone_map(color, Transfer::hlg); });
}

void apply(const PixelProgram& program, Block& block) {
    const Overloaded visitor{[&block](const LookUp& step) {
                                 apply_step(LutView{step.table->shape, step.table->entries.data()}, block);
                             },
                             // Apart, since a vectorised loop computes both sides of a choice, and the curve is slow.
                             [&block](const Recolor& step) {
                                 step.exponent == 1 ? apply_step(step.matrix, block) : apply_step(step, block);
                             },
                             [&block](const auto& step) { apply_step(step, block); }};
    for (const PixelStep& step : program.steps) std::visit(visitor, step);
}

}  // namespace filterdeck::cpu
