#include <algorithm>

#include "core/cpu/block.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

/// Short, so that most runs of a large figure are wholly in or out of it and need no arithmetic.
constexpr int run_length = 64;

using Covers = std::array<float, run_length>;

template <Shape Kind>
FILTERDECK_VECTORIZED void draw_figure(const Rect bounds, bool clears, int feather, Point start, Covers& covers) {
    const Figure figure{bounds, Kind};
    if (clears) {
        for (int x = 0; x < run_length; ++x)
            covers[x] = without_figure(covers[x], figure, feather, start.x + x, start.y);
    } else {
        for (int x = 0; x < run_length; ++x) covers[x] = with_figure(covers[x], figure, feather, start.x + x, start.y);
    }
}

void draw_figures(const std::vector<Figure>& figures, bool clears, int feather, Rect run, Covers& covers) {
    for (const auto& [bounds, shape] : figures) {
        if (intersect(grown(bounds, clears ? 0 : feather), run).empty()) continue;
        if (shape == Shape::ellipse) {
            draw_figure<Shape::ellipse>(bounds, clears, feather, run.origin(), covers);
        } else if (intersect(grown(bounds, clears ? -feather : 0), run) == run) {
            covers.fill(clears ? 0 : 1);
        } else {
            draw_figure<Shape::rectangle>(bounds, clears, feather, run.origin(), covers);
        }
    }
}

/// The part of a stencil that matters within `area`.
Stencil part_within(const Stencil& stencil, Rect area) {
    const auto near = [&](const Figure& figure) {
        return !intersect(grown(figure.bounds, stencil.feather), area).empty();
    };
    Stencil part{.feather = stencil.feather};
    std::ranges::copy_if(stencil.covered, std::back_inserter(part.covered), near);
    std::ranges::copy_if(stencil.clear, std::back_inserter(part.clear), near);
    return part;
}

FILTERDECK_VECTORIZED bool is_all(const Covers& covers, int count, float value) {
    int others = 0;
    for (int x = 0; x < count; ++x) others += covers[x] != value ? 1 : 0;
    return others == 0;
}

FILTERDECK_VECTORIZED void mix_in(Block& __restrict plain, const Block& filtered, const Covers& covers) {
    const int count = plain.padded_count();
    for (int x = 0; x < count; ++x) plain.set(x, blended(plain.pixel(x), filtered.pixel(x), covers[x]));
}

void blend_tile(const Stencil& whole, const Job& tile) {
    const Rect area = footprint(tile, {1, 1});
    const Stencil stencil = part_within(whole, area);
    Block plain;
    Block filtered;
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; x += run_length) {
            const Rect run{area.x + x, area.y + y, std::min(run_length, area.width - x), 1};
            Covers covers{};
            draw_figures(stencil.covered, false, stencil.feather, run, covers);
            draw_figures(stencil.clear, true, stencil.feather, run, covers);

            const ImageView target = tile.target.part({x, y, run.width, 1});
            const float first = covers[0];
            const ImageView only = (first == 0 ? tile.second : tile.source).part(run);
            if ((first == 0 || first == 1) && only.layout == target.layout && is_all(covers, run.width, first)) {
                if (only.data != target.data) copy_rows(only, target);
                continue;
            }
            plain.count = filtered.count = run.width;
            load_block(tile.second, run.origin(), plain);
            load_block(tile.source, run.origin(), filtered);
            mix_in(plain, filtered, covers);
            store_block(plain, target, {});
        }
    }
}

}  // namespace

void run(const Blend& op, const Job& job) {
    for_each_tile(job, band, [&op](const Job& tile) { blend_tile(*op.stencil, tile); });
}

}  // namespace filterdeck::cpu
