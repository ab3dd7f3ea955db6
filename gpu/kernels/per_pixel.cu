// The ops whose result at a pixel depends on no other pixel.
#include <optional>

#include "core/pixel/keys.hpp"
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

/// An op whose second input is a picture.
template <class Pairing>
struct WithPicture {
    Pairing op;
};

template <class Pairing>
__device__ __forceinline__ void compute(const WithPicture<Pairing>& with, const Job& job, Point at,
                                        Quad (&quads)[rows]) {
    Quad seconds[rows];
    load_any_quads(job.source, at, quads);
    load_any_quads(job.second, at, seconds);
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        Pixel& pixel = quads[index / 4][index % 4];
        pixel = to_pixel(combined(with.op, to_rgba(pixel), to_rgba(seconds[index / 4][index % 4])));
    }
}

/// An op whose second input is one colour.
template <class Colored>
struct WithColor {
    Colored op;
};

template <class Colored>
__device__ __forceinline__ void compute(const WithColor<Colored>& with, const Job& job, Point at, Quad (&quads)[rows]) {
    const Pixel color = load_any_pixel(job.second, {});
    load_any_quads(job.source, at, quads);
    const auto rule = rule_for(with.op, to_rgba(color));
#pragma unroll
    for (int index = 0; index < 4 * rows; ++index) {
        Pixel& pixel = quads[index / 4][index % 4];
        pixel = to_pixel(rule(to_rgba(pixel)));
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

constexpr int gray_rows = 8;
using GrayGrid = QuadGrid<gray_rows>;

/// From grey to grey, a program has only 256 results, which each block works out once.
__global__ void __launch_bounds__(GrayGrid::threads)
    gray_program_kernel(const __grid_constant__ Batch<> batch, const __grid_constant__ Program program) {
    __shared__ Stored<Layout::gray> table[256 / 4];
    const Job& job = batch.mine();
    const Coverage coverage(job);
    const Point at = GrayGrid::position(coverage);
    const unsigned thread = threadIdx.y * warp_size + threadIdx.x;
    if (thread < 256 / 4) {
        Quad levels[] = {expand(Stored<Layout::gray>{0x03020100 + 0x04040404 * thread})};
        program(levels);
        table[thread] = compress<Layout::gray>(levels[0]);
    }
    await_earlier_kernels();
    Stored<Layout::gray> stored[gray_rows];
    if (coverage.reaches(at)) load_quads(job.source, at, Border::replicate, stored);
    __syncthreads();
    if (!coverage.reaches(at)) return;

    Quad quads[gray_rows];
#pragma unroll
    for (int index = 0; index < 4 * gray_rows; ++index) {
        const std::uint32_t level = channel_of(stored[index / 4].words[0], index % 4);
        quads[index / 4][index % 4] = reinterpret_cast<const std::uint8_t*>(table)[level];
    }
    QuadWriter<Layout::gray>(job, at.x).store(at.y, quads);
}

void run_program(Context& context, const Program& program, Jobs jobs) {
    const auto stays_gray = [](const Job& job) {
        return job.source.layout == Layout::gray && job.target.layout == Layout::gray;
    };
    if (!std::all_of(jobs.begin(), jobs.end(), stays_gray)) return run_rule(context, program, jobs);
    context.launch(gray_program_kernel, GrayGrid::shape(jobs), batch_of(jobs), program);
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
        table ? look_up(context, before, *table, *after, jobs) : run_program(context, before, jobs);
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
    run_rule(context, WithPicture<Composite>{op}, jobs);
}

void run(Context& context, const Difference& op, Jobs jobs) {
    run_rule(context, WithPicture<Difference>{op}, jobs);
}

void run(Context& context, const Cut& op, Jobs jobs) {
    run_rule(context, WithPicture<Cut>{op}, jobs);
}

void run(Context& context, const ChromaKey& op, Jobs jobs) {
    run_rule(context, WithColor<ChromaKey>{op}, jobs);
}

void run(Context& context, const Underlay& op, Jobs jobs) {
    run_rule(context, WithColor<Underlay>{op}, jobs);
}

}  // namespace filterdeck::gpu
