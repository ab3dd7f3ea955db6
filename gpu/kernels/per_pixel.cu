// The ops whose result at a pixel depends on no other pixel.
#include <optional>

#include "gpu/device/access.cuh"
#include "gpu/device/program.cuh"

namespace filterdeck::gpu {
namespace {

constexpr int rows = 2;
using Grid = QuadGrid<rows>;

__device__ __forceinline__ void compute(const Program& program, const Job& job, Point at, Quad (&quads)[rows]) {
    load_any_quads(job.source, at, quads);
    program(quads);
}

__device__ __forceinline__ void compute(const Fill& fill, const Job&, Point, Quad (&quads)[rows]) {
    const Pixel pixel = to_pixel(fill.color);
    for (Quad& quad : quads) quad = {pixel, pixel, pixel, pixel};
}

__device__ __forceinline__ void compute(const Ramp& ramp, const Job&, Point at, Quad (&quads)[rows]) {
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        const float gray = ramp(at.x + index % 4, at.y + index / 4);
        quads[index / 4][index % 4] = to_pixel(Rgb{gray, gray, gray});
    }
}

__device__ __forceinline__ void compute(const Composite& composite, const Job& job, Point at, Quad (&quads)[rows]) {
    Quad backgrounds[rows];
    load_any_quads(job.source, at, quads);
    load_any_quads(job.second, at, backgrounds);
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        Pixel& pixel = quads[index / 4][index % 4];
        pixel = to_pixel(composite(to_rgba(pixel), to_rgba(backgrounds[index / 4][index % 4])));
    }
}

template <class Rule>
__global__ void __launch_bounds__(Grid::threads)
    per_pixel_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Rule rule) {
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point at = Grid::position(coverage);
    await_earlier_kernels();
    if (!coverage.reaches(at)) return;
    Quad quads[rows];
    compute(rule, job, at, quads);
    store_any_quads(job, at, quads);
}

template <class Rule>
void run_rule(Context& context, const Rule& rule, Jobs jobs) {
    context.launch(per_pixel_kernel<Rule>, Grid::shape(jobs), batch_of(jobs), rule);
}

/// The steps that one launch can take from the front of a program.
struct Pass {
    Program before;
    const LookUp* table = nullptr;
    std::optional<Program> after;

    explicit Pass(Steps& steps) : before(steps) {
        if (steps.empty() || (table = std::get_if<LookUp>(&steps.front())) == nullptr) return;
        steps = steps.subspan(1);
        after.emplace(steps);
    }

    void run(Context& context, Jobs jobs) const {
        table ? look_up(context, before, *table, *after, jobs) : run_rule(context, before, jobs);
    }
};

}  // namespace

void run(Context& context, const PixelProgram& op, Jobs jobs) {
    Steps steps = op.steps;
    const Pass first(steps);
    if (steps.empty()) return first.run(context, jobs);

    // Several passes go through scratch, since a grey target would lose the colour between them.
    for (const Job& job : jobs) {
        const Size size = job.target.size();
        const int pitch = round_up(4 * size.width, 16);
        const ImageView between{
            static_cast<std::uint8_t*>(context.scratch(static_cast<std::size_t>(pitch) * size.height)), pitch,
            size.width, size.height, Layout::rgba};
        Job part{job.source, between, job.origin};
        first.run(context, {&part, 1});
        for (Steps rest = steps; !rest.empty();) {
            const Pass next(rest);
            part = {between, rest.empty() ? job.target : between};
            next.run(context, {&part, 1});
        }
    }
}

void run(Context& context, const Fill& op, Jobs jobs) {
    run_rule(context, op, jobs);
}

void run(Context& context, const Ramp& op, Jobs jobs) {
    run_rule(context, op, jobs);
}

void run(Context& context, const Composite& op, Jobs jobs) {
    run_rule(context, op, jobs);
}

}  // namespace filterdeck::gpu
