// The ops that average rectangles. All start from exact sums of columns, so their cost does not grow with the radius.
#include <algorithm>

#include "core/cpu/float_rows.hpp"
#include "core/cpu/run.hpp"
#include "core/cpu/simd.hpp"
#include "core/cpu/tiles.hpp"

namespace filterdeck::cpu {
namespace {

thread_local Scratch<float> mean_row;
thread_local Scratch<std::uint32_t> prefix_memory;

/// Zeroed sums for `width` pixels.
std::int32_t* new_columns(int width, Layout layout) {
    thread_local Scratch<std::int32_t> memory;
    const int count = width * bytes_per_pixel(layout);
    std::int32_t* columns = memory.reserve(count);
    std::fill_n(columns, count, 0);
    return columns;
}

/// Adds a row, and takes away `leaving` unless that is null. Rows are weighted by alpha if they have any.
FILTERDECK_VECTORIZED void add_row(const std::uint8_t* __restrict row, const std::uint8_t* __restrict leaving,
                                   int width, Layout layout, std::int32_t* __restrict columns) {
    const int count = width * bytes_per_pixel(layout);
    if (layout != Layout::rgba) {
        for (int at = 0; at < count; ++at)
            columns[at] += static_cast<std::int16_t>(row[at] - (leaving ? leaving[at] : 0));
        return;
    }
    const auto weighted = [](const std::uint8_t* bytes) {
        const Int4 pixel = (Int4{} + load<std::int32_t>(bytes)) >> Int4{0, 8, 16, 24} & 255;
        return pixel * Int4{pixel[3], pixel[3], pixel[3], 1};
    };
    for (int at = 0; at < count; at += 4) {
        store(columns + at,
              load<Int4>(columns + at) + weighted(row + at) - (leaving ? weighted(leaving + at) : Int4{}));
    }
}

Double4 sum_columns(const std::int32_t* columns, int width, int channels) {
    Double4 sum = {};
    for (int x = 0; x < width; ++x) sum += __builtin_convertvector(load<Int4>(columns + x * channels), Double4);
    return sum;
}

/// Writes the sum of the first 0, 1 ... `width` columns. Differences survive overflow.
void sum_prefixes(const std::int32_t* columns, int width, int channels, std::uint32_t* prefixes) {
    Unsigned4 sum = {};
#pragma GCC unroll 4
    for (int x = 0; x <= width; ++x) {
        store(prefixes + x * channels, sum);
        sum += load<Unsigned4>(columns + x * channels);
    }
}

FILTERDECK_VECTORIZED void store_window_means(const std::uint32_t* prefixes, Size window, const ImageView target,
                                              int y) {
    const float share = 1 / static_cast<float>(window.width * window.height);
    const std::uint32_t* ends = prefixes + window.width * bytes_per_pixel(target.layout);
    std::uint8_t* __restrict out = target.row(y);
    const int count = target.row_bytes();
    for (int at = 0; at < count; ++at)
        out[at] = to_byte(static_cast<float>(static_cast<int>(ends[at] - prefixes[at])) * share);
}

/// In doubles, since a large window's alpha-weighted sums pass 32 bits.
FILTERDECK_VECTORIZED void slide_weighted_window(const std::int32_t* columns, Size window, int width, float* means) {
    const float share = 1 / static_cast<float>(window.width * window.height);
    Double4 sum = sum_columns(columns, window.width, 4);
    for (int at = 0; at < 4 * width; at += 4) {
        store(means + at, __builtin_convertvector(sum, Float4) * share);
        sum += __builtin_convertvector(load<Int4>(columns + at + 4 * window.width) - load<Int4>(columns + at), Double4);
    }
}

void window_means(const WindowMean& op, const Job& tile) {
    thread_local BorderedReader entering;
    thread_local BorderedReader leaving;
    const Layout layout = tile.source.layout;
    const Rect area = footprint(tile, op.window);
    std::int32_t* columns = new_columns(area.width + 1, layout);
    for (int row = 0; row < area.height; ++row) {
        const int top = row + 1 - op.window.height;
        add_row(entering.row(tile.source, area, row, op.border),
                top > 0 ? leaving.row(tile.source, area, top - 1, op.border) : nullptr, area.width, layout, columns);
        if (top < 0) continue;
        if (layout == Layout::rgba) {
            float* means = mean_row.reserve(tile.target.row_bytes());
            slide_weighted_window(columns, op.window, tile.target.width, means);
            store_means(means, tile.target, top);
        } else {
            std::uint32_t* prefixes = prefix_memory.reserve((area.width + 1) * bytes_per_pixel(layout));
            sum_prefixes(columns, area.width, bytes_per_pixel(layout), prefixes);
            store_window_means(prefixes, op.window, tile.target, top);
        }
    }
}

FILTERDECK_VECTORIZED void spread_cells(const std::int32_t* columns, Size size, int cell, int channels, float* means) {
    for (int left = 0; left < size.width; left += cell) {
        const int width = std::min(cell, size.width - left);
        const Double4 mean = sum_columns(columns + left * channels, width, channels) / (width * size.height);
        for (int x = left; x < left + width; ++x) store(means + x * channels, __builtin_convertvector(mean, Float4));
    }
}

/// Paints the target's share of one row of cells, `area` of the source.
void pixelate_row(int cell, Rect area, const Job& job) {
    const ImageView cells = job.source.part(area);
    const int channels = bytes_per_pixel(cells.layout);
    std::int32_t* columns = new_columns(cells.width, cells.layout);
    for (int y = 0; y < cells.height; ++y) add_row(cells.row(y), nullptr, cells.width, cells.layout, columns);
    float* means = mean_row.reserve(cells.row_bytes());
    spread_cells(columns, cells.size(), cell, channels, means);

    const ImageView target = job.target.part(
        intersect({0, area.y - job.origin.y, job.target.width, area.height}, Rect::of(job.target.size())));
    store_means(means + (job.origin.x - area.x) * channels, target, 0);
    for (int y = 1; y < target.height; ++y) std::copy_n(target.data, target.row_bytes(), target.row(y));
}

/// For each corner of a pixel of `area`, the sum of all that is above and left of it.
struct SummedArea {
    Rect area;
    int channels;
    std::uint32_t* sums;

    std::uint32_t* corner(int x, int y) const {
        return sums + (static_cast<std::ptrdiff_t>(y - area.y) * (area.width + 1) + (x - area.x)) * channels;
    }
    Unsigned4 sum(Rect part) const {
        const auto at = [this](int x, int y) { return load<Unsigned4>(corner(x, y)); };
        const int right = part.x + part.width;
        const int bottom = part.y + part.height;
        return at(right, bottom) - at(part.x, bottom) - at(right, part.y) + at(part.x, part.y);
    }
};

SummedArea sum_area(ImageView source, Rect area) {
    const int channels = bytes_per_pixel(source.layout);
    const SummedArea table{
        area, channels, prefix_memory.reserve(static_cast<std::size_t>(area.width + 1) * (area.height + 1) * channels)};
    std::int32_t* columns = new_columns(area.width, source.layout);
    for (int y = 0; y <= area.height; ++y) {
        if (y > 0) add_row(source.part(area).row(y - 1), nullptr, area.width, source.layout, columns);
        sum_prefixes(columns, area.width, channels, table.corner(area.x, area.y + y));
    }
    return table;
}

FILTERDECK_VECTORIZED void variable_means(const VariableBlur op, const SummedArea table, const ImageView control,
                                          const Rect row, float* means) {
    const std::uint8_t* grays = control.part(row).data;
    for (int x = 0; x < row.width; ++x) {
        const int radius = op.radius_at(grays[x * bytes_per_pixel(control.layout)]);
        const Rect square = intersect({row.x + x - radius, row.y - radius, 2 * radius + 1, 2 * radius + 1}, table.area);
        store(means + x * table.channels,
              __builtin_convertvector(table.sum(square), Float4) / static_cast<float>(square.width * square.height));
    }
}

}  // namespace

void run(const WindowMean& op, const Job& job) {
    for_each_tile(job, {2048, std::max(64, 2 * op.window.height)}, [&op](const Job& tile) { window_means(op, tile); });
}

void run(const Pixelate& op, const Job& job) {
    const Point first{job.origin.x / op.cell * op.cell, job.origin.y / op.cell * op.cell};
    const Rect cells = intersect({first.x, first.y, round_up(job.origin.x + job.target.width, op.cell) - first.x,
                                  round_up(job.origin.y + job.target.height, op.cell) - first.y},
                                 Rect::of(job.source.size()));
    for_each_tile(cells.size(), {cells.width, op.cell}, [&](Rect row) {
        pixelate_row(op.cell, {cells.x, cells.y + row.y, row.width, row.height}, job);
    });
}

void run(const VariableBlur& op, const Job& job) {
    const int side = 2 * op.radius + 1;
    const int tile_side = std::max(128, 2 * side);
    for_each_tile(job, {tile_side, tile_side}, [&](const Job& tile) {
        const SummedArea table =
            sum_area(tile.source, intersect(footprint(tile, {side, side}), Rect::of(tile.source.size())));
        float* means = mean_row.reserve(tile.target.row_bytes());
        for (int y = 0; y < tile.target.height; ++y) {
            variable_means(op, table, tile.second, {tile.origin.x, tile.origin.y + y, tile.target.width, 1}, means);
            store_means(means, tile.target, y);
        }
    });
}

}  // namespace filterdeck::cpu
