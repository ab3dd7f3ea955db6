#include <algorithm>

#include "gpu/custom/program.hpp"
#include "gpu/kernels/kernels.hpp"

namespace filterdeck::gpu {

static_assert(custom::max_tasks >= jobs_per_launch && custom::max_values >= 3 * max_declared_parameters);

void run(Context& context, const Custom& op, Jobs jobs) {
    const Layout layout = jobs.front().source.layout;
    const std::shared_ptr<Program> program = Program::of(*op.code, bytes_per_pixel(layout));

    custom::Arguments arguments{};
    arguments.seconds = op.seconds;
    arguments.opaque_bits = layout == Layout::rgba ? 0 : 0xff000000;
    std::copy_n(op.values.begin(), std::min<std::size_t>(op.values.size(), custom::max_values), arguments.values);
    Size covered;
    for (custom::Task* task = arguments.tasks; const Job& job : jobs) {
        const auto [left, top] = job.origin;
        *task++ = {job.source.data,
                   job.target.data,
                   job.source.pitch,
                   job.target.pitch,
                   job.source.width,
                   job.source.height,
                   left,
                   top,
                   left + job.target.width,
                   top + job.target.height};
        covered = {std::max(covered.width, job.target.width),
                   std::max(covered.height, job.target.height + top % custom::rows_per_thread)};
    }
    arguments.blocks_done = static_cast<unsigned*>(context.scratch(sizeof(unsigned)));
    check(cudaMemsetAsync(arguments.blocks_done, 0, sizeof(unsigned), context.stream()), "clear a counter");
    const dim3 grid(divide_up(covered.width, custom::block_width),
                    1 + divide_up(covered.height, custom::block_height * custom::rows_per_thread), jobs.size());
    program->launch(grid, arguments, context.stream());
}

}  // namespace filterdeck::gpu
