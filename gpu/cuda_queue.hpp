#pragma once

#include <vector>

#include "core/backend.hpp"
#include "gpu/runtime/context.hpp"

namespace filterdeck::gpu {

class CudaQueue final : public Queue {
public:
    /// `device` must be the thread's current one.
    CudaQueue(int device, const cudaDeviceProp& properties);

    /// On a stream that stays the caller's.
    CudaQueue(int device, const cudaDeviceProp& properties, cudaStream_t stream);

    void run(const Op& op, std::span<const Job> jobs) override;
    void copy(Plane from, Plane to, Size extent) override;
    void unpack(const Frame& frame, const PixelProgram& program, ImageView target) override;
    void pack(ImageView source, const Frame& frame) override;
    void mark_time() override;
    std::vector<double> finish() override;

    void sum_areas(ImageView source, Plane sums);

    cudaStream_t stream() const { return stream_; }

private:
    Context& begin_op();

    int device_;
    Stream own_stream_;
    cudaStream_t stream_;
    Context context_;
    std::vector<Event> marks_;
    std::size_t marks_used_ = 0;
};

}  // namespace filterdeck::gpu
