#include "gpu/cuda_queue.hpp"

#include <array>
#include <utility>

#include "gpu/kernels/kernels.hpp"

namespace filterdeck::gpu {
namespace {

void require_aligned(const ImageView& view) {
    if (bytes_per_pixel(view.layout) == 4 && (reinterpret_cast<std::uintptr_t>(view.data) | view.pitch) % 4 != 0) {
        throw Error("the address and the pitch of a four-channel image must be multiples of 4");
    }
}

}  // namespace

CudaQueue::CudaQueue(int device, const cudaDeviceProp& properties)
    : device_(device), own_stream_(make_stream()), stream_(own_stream_.get()), context_(stream_, properties) {}

CudaQueue::CudaQueue(int device, const cudaDeviceProp& properties, cudaStream_t stream)
    : device_(device), stream_(stream), context_(stream_, properties) {}

Context& CudaQueue::begin_op() {
    use_device(device_);
    context_.begin_op();
    return context_;
}

void CudaQueue::run(const Op& op, std::span<const Job> jobs) {
    for (const Job& job : jobs) {
        for (const ImageView& view : {job.source, job.target, job.second}) require_aligned(view);
    }
    std::array<Job, jobs_per_launch> batch;
    std::size_t count = 0;
    const auto launch = [&] {
        const Jobs ready(batch.data(), std::exchange(count, 0));
        if (!ready.empty()) std::visit([&](const auto& chosen) { gpu::run(begin_op(), chosen, ready); }, op);
    };
    for (const Layout layout : {Layout::gray, Layout::rgb, Layout::rgbx, Layout::rgba}) {
        for (const Job& job : jobs) {
            if (job.source.layout != layout || Rect::of(job.target.size()).empty()) continue;
            batch[count++] = job;
            if (count == batch.size()) launch();
        }
        launch();
    }
}

void CudaQueue::copy(Plane from, Plane to, Size extent) {
    use_device(device_);
    if (from.pitch == extent.width && to.pitch == extent.width) {
        // One run of bytes moves faster than the same rows.
        const std::size_t bytes = static_cast<std::size_t>(extent.width) * extent.height;
        return check(cudaMemcpyAsync(to.data, from.data, bytes, cudaMemcpyDefault, stream()), "copy pixels");
    }
    check(cudaMemcpy2DAsync(to.data, to.pitch, from.data, from.pitch, extent.width, extent.height, cudaMemcpyDefault,
                            stream()),
          "copy pixels");
}

void CudaQueue::unpack(const Frame& frame, const PixelProgram& program, ImageView target) {
    require_aligned(target);
    gpu::unpack(begin_op(), frame, program, target);
}

void CudaQueue::pack(ImageView source, const Frame& frame) {
    require_aligned(source);
    gpu::pack(begin_op(), source, frame);
}

void CudaQueue::sum_areas(ImageView source, Plane sums) {
    require_aligned(source);
    gpu::sum_areas(begin_op(), source, sums);
}

void CudaQueue::mark_time() {
    use_device(device_);
    if (marks_used_ == marks_.size()) marks_.push_back(make_event());
    check(cudaEventRecord(marks_[marks_used_++].get(), stream()), "record an event");
}

std::vector<double> CudaQueue::finish() {
    const std::size_t marks = std::exchange(marks_used_, 0);
    use_device(device_);
    check(cudaStreamSynchronize(stream()), "finish a frame");
    std::vector<double> microseconds;
    for (std::size_t mark = 1; mark < marks; ++mark) {
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, marks_[mark - 1].get(), marks_[mark].get()), "read an event");
        microseconds.push_back(1000.0 * milliseconds);
    }
    return microseconds;
}

}  // namespace filterdeck::gpu
