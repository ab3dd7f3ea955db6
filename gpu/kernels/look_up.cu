// A look-up table is eight scattered reads a pixel, which shared memory serves several times as fast as the cache.
// Entries are packed into a word each so that a cube of 33 fits, and each block stays for many tiles.
#include <cmath>

#include "gpu/device/program.cuh"
#include "gpu/device/tile.cuh"

namespace filterdeck::gpu {
namespace {

constexpr Size tile{128, 32};
constexpr int threads = tile.width / 4 * tile.height;

/// Three fractions of ten bits, which read as floats from 1 up to 2.
struct PackedEntry {
    static constexpr float steps = 1024;
    std::uint32_t bits;

    __device__ static float field(std::uint32_t aligned) {
        return __uint_as_float((aligned & 0x007fe000) | 0x3f800000);
    }
    __device__ Rgb rgb() const { return {field(bits << 10), field(bits), field(bits >> 10 | bits << 22)}; }

    static PackedEntry of(std::uint32_t r, std::uint32_t g, std::uint32_t b) {
        return {r << 3 | g << 13 | b << 23 | b >> 9};
    }
};

/// Its colours are those of its entries times `scale` plus `offset`.
struct Table {
    LutShape shape;
    const uint4* entries;
    bool packed;
    float scale = 1;
    float offset = 0;
    int staged_bytes = 0;
};

template <class Entry>
__global__ void __launch_bounds__(threads)
    look_up_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Program before,
                   const __grid_constant__ Table table, const __grid_constant__ Program after) {
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const int columns = divide_up(coverage.right - coverage.left, tile.width);
    const int tiles = columns * divide_up(coverage.bottom - coverage.top, tile.height);
    const auto position = [&](int index) {
        return Point{coverage.left + index % columns * tile.width + 4 * static_cast<int>(threadIdx.x % warp_size),
                     coverage.top + index / columns * tile.height + static_cast<int>(threadIdx.x / warp_size)};
    };
    await_earlier_kernels();

    stage_table(table.entries, table.staged_bytes / sizeof(uint4), dynamic_shared<uint4>());
    __pipeline_commit();
    await_tile();
    const BasicLutView<Entry> view{
        table.shape, reinterpret_cast<const Entry*>(table.staged_bytes > 0 ? dynamic_shared<uint4>() : table.entries)};
    for (int index = blockIdx.x; index < tiles; index += gridDim.x) {
        const Point at = position(index);
        if (!coverage.reaches(at)) continue;
        Quad quad[1];
        load_any_quads(job.source, at, quad);
        before(quad);
        recolor(quad, [&](Rgb in) {
            const Rgb out = view(in);
            return Rgb{out.r * table.scale + table.offset, out.g * table.scale + table.offset,
                       out.b * table.scale + table.offset};
        });
        after(quad);
        store_any_quads(job, at, quad);
    }
}

Table upload(Context& context, const Lut& lut) {
    float least = 0;
    float greatest = 255;
    for (const auto& [color] : lut.entries) {
        least = std::min({least, color.r, color.g, color.b});
        greatest = std::max({greatest, color.r, color.g, color.b});
    }
    const float step = (greatest - least) / (PackedEntry::steps - 1);
    constexpr float coarsest_step = 0.75F;
    if (step > coarsest_step)
        return {lut.shape, reinterpret_cast<const uint4*>(context.tables().upload(lut.entries)), false};

    std::vector<PackedEntry> entries(round_up<std::size_t>(lut.entries.size(), sizeof(uint4) / sizeof(PackedEntry)));
    const auto code = [&](float value) { return static_cast<std::uint32_t>(std::lround((value - least) / step)); };
    std::transform(lut.entries.begin(), lut.entries.end(), entries.begin(), [&](LutEntry entry) {
        return PackedEntry::of(code(entry.color.r), code(entry.color.g), code(entry.color.b));
    });
    const int bytes = entries.size() * sizeof(PackedEntry);
    const float scale = step * PackedEntry::steps;
    return {lut.shape,     reinterpret_cast<const uint4*>(context.tables().upload(entries)),
            true,          scale,
            least - scale, bytes <= context.shared_bytes_per_block() ? bytes : 0};
}

}  // namespace

void look_up(Context& context, const Program& before, const LookUp& step, const Program& after, Jobs jobs) {
    // The cache holds the host's table too, so that no other can take its address.
    const Table table = context.tables()
                            .find(table_key("lut", step.table.get()),
                                  [&] {
                                      return std::pair{upload(context, *step.table), step.table};
                                  })
                            .first;
    const dim3 tiles = grid_over(jobs, tile);
    const unsigned blocks = std::min(tiles.x * tiles.y, std::max(1U, context.multiprocessors() / tiles.z));
    context.launch(table.packed ? look_up_kernel<PackedEntry> : look_up_kernel<LutEntry>,
                   {dim3(blocks, 1, tiles.z), threads, table.staged_bytes}, batch_of(jobs), before, table, after);
}

}  // namespace filterdeck::gpu
