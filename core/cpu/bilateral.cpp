#include <bit>
#include <numbers>

#include "core/cpu/block.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

/// 2 to a power that is not positive, within 0.02%. Far cheaper than std::exp2 or a table, since it vectorises.
float falloff(float exponent) {
    exponent = std::max(exponent, -60.0F);
    const float shifted = exponent + rounder;
    const float rest = exponent - (shifted - rounder);
    const float power_of_rest = 1 + rest * (0.693283F + rest * (0.242211F + rest * 0.055009F));
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(power_of_rest) +
                                (std::bit_cast<std::uint32_t>(shifted) << 23));
}

/// What a squared distance is multiplied by to give the exponent of its Gaussian weight.
float exponent_scale(float sigma) {
    return -std::numbers::log2e_v<float> / std::max(2 * sigma * sigma, 1e-12F);
}

/// Adds to each pixel's sums the one at `offset` from it, which is in `neighbors`. The sum of weights goes in alpha.
template <bool Gray>
FILTERDECK_VECTORIZED void add_neighbors(const Bilateral op, const Block& centers, const Block& neighbors, Point offset,
                                         Block& __restrict sums) {
    const float color_scale = exponent_scale(op.sigma_color);
    const float space = exponent_scale(op.sigma_space) * static_cast<float>(offset.x * offset.x + offset.y * offset.y);
    const int count = sums.padded_count();
    for (int x = 0; x < count; ++x) {
        const Rgb center = centers.color(x + op.radius);
        const Rgba other = neighbors.pixel(x + op.radius + offset.x);
        float distance = std::abs(other.color.r - center.r);
        if constexpr (!Gray) distance += std::abs(other.color.g - center.g) + std::abs(other.color.b - center.b);
        const float weight = other.alpha * falloff(distance * distance * color_scale + space);
        sums.alpha[x] += weight;
        sums.r[x] += weight * other.color.r;
        if constexpr (!Gray) {
            sums.g[x] += weight * other.color.g;
            sums.b[x] += weight * other.color.b;
        }
    }
}

FILTERDECK_VECTORIZED void divide_sums(const float* alpha, Block& __restrict sums) {
    const int count = sums.padded_count();
    for (int x = 0; x < count; ++x) {
        sums.set(x, Rgba{mix(Rgb{}, sums.color(x), sums.alpha[x] > 0 ? 1 / sums.alpha[x] : 0), alpha[x]});
    }
}

void filter_tile(const Bilateral& op, const Job& tile) {
    thread_local BorderedReader reader;
    thread_local std::vector<Block> rows;
    const int side = 2 * op.radius + 1;
    const Rect area = footprint(tile, {side, side});
    rows.resize(side);
    for (int row = 0; row < area.height; ++row) {
        rows[row % side].count = area.width;
        load_block(reader.read(tile.source, {area.x, area.y + row, area.width, 1}, Border::replicate), {},
                   rows[row % side]);
        if (row + 1 < side) continue;
        const int middle = row - op.radius;
        const Block& centers = rows[middle % side];
        Block sums{.count = tile.target.width};
        for (int dy = -op.radius; dy <= op.radius; ++dy) {
            const Block& neighbors = rows[(middle + dy) % side];
            const int reach = static_cast<int>(std::sqrt(op.radius * op.radius - dy * dy));
            for (int dx = -reach; dx <= reach; ++dx) {
                if (tile.source.layout == Layout::gray) {
                    add_neighbors<true>(op, centers, neighbors, {dx, dy}, sums);
                } else {
                    add_neighbors<false>(op, centers, neighbors, {dx, dy}, sums);
                }
            }
        }
        divide_sums(centers.alpha + op.radius, sums);
        store_block(sums, tile.target, {0, middle - op.radius});
    }
}

}  // namespace

void run(const Bilateral& op, const Job& job) {
    constexpr int width = Block::capacity - round_up(2 * Bilateral::max_radius, 8);
    for_each_tile(job, {width, 64}, [&op](const Job& tile) { filter_tile(op, tile); });
}

}  // namespace filterdeck::cpu
