// Each warp picks out the figures near its pixels, so a crowd of them costs a pixel little more than one does.
#include "gpu/device/access.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int rows = 2;
using Grid = QuadGrid<rows>;

struct Figures {
    const Figure* items = nullptr;
    int count = 0;
};

Figures on_device(Context& context, const std::vector<Figure>& figures) {
    if (figures.empty()) return {};
    TableCache& tables = context.tables();
    return {tables.find(table_key("figures", figures), [&] { return tables.upload(figures); }),
            static_cast<int>(figures.size())};
}

/// The whole warp calls `use` with each figure that comes within `reach` of its pixels. `at` is this thread's.
template <class Use>
__device__ __forceinline__ void for_each_near(Figures figures, int reach, Point at, Use use) {
    const int left = at.x - 4 * static_cast<int>(threadIdx.x);
    for (int first = 0; first < figures.count; first += warp_size) {
        const int mine = first + static_cast<int>(threadIdx.x);
        const Rect bounds = figures.items[min(mine, figures.count - 1)].bounds;
        const bool near = mine < figures.count && bounds.x - reach < left + 4 * warp_size &&
                          bounds.x + bounds.width + reach > left && bounds.y - reach < at.y + rows &&
                          bounds.y + bounds.height + reach > at.y;
        for (unsigned lanes = __ballot_sync(all_lanes, near); lanes != 0; lanes &= lanes - 1)
            use(figures.items[first + __ffs(lanes) - 1]);
    }
}

__global__ void __launch_bounds__(Grid::threads)
    blend_kernel(const __grid_constant__ Batch<> batch, Figures covered, Figures clear, int feather) {
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point at = Grid::position(coverage);
    await_earlier_kernels();
    // A warp's lanes leave together until they have voted.
    if (!coverage.reaches({at.x - 4 * static_cast<int>(threadIdx.x), at.y})) return;

    float covers[4 * rows] = {};
    for_each_near(covered, feather, at, [&](const Figure figure) {
#pragma unroll
        for (int index = 0; index < 4 * rows; ++index)
            covers[index] = with_figure(covers[index], figure, feather, at.x + index % 4, at.y + index / 4);
    });
    for_each_near(clear, 0, at, [&](const Figure figure) {
#pragma unroll
        for (int index = 0; index < 4 * rows; ++index)
            covers[index] = without_figure(covers[index], figure, feather, at.x + index % 4, at.y + index / 4);
    });
    if (!coverage.reaches(at)) return;

    Quad filtered[rows];
    Quad quads[rows];
    load_any_quads(job.source, at, filtered);
    load_any_quads(job.second, at, quads);
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        Pixel& pixel = quads[index / 4][index % 4];
        pixel = to_pixel(blended(to_rgba(pixel), to_rgba(filtered[index / 4][index % 4]), covers[index]));
    }
    store_any_quads(job, at, quads);
}

}  // namespace

void run(Context& context, const Blend& op, Jobs jobs) {
    const Figures covered = on_device(context, op.stencil->covered);
    const Figures clear = on_device(context, op.stencil->clear);
    context.launch(blend_kernel, Grid::shape(jobs), batch_of(jobs), covered, clear, op.stencil->feather);
}

}  // namespace filterdeck::gpu
