#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/cuda.hpp>

struct CUstream_st;

namespace filterdeck::test {

/// What a user of the library does with CUDA. One test program has the real thing behind it, and one the CPU.
class Gpu {
public:
    virtual ~Gpu() = default;

    /// A new one, which lives as long as this.
    virtual CUstream_st* make_stream() = 0;

    /// The same.
    virtual void* allocate(std::size_t bytes) = 0;

    /// Waits for all streams first. Either may be a header over the GPU's memory.
    virtual void copy(const cv::Mat& from, const cv::Mat& to) = 0;

    /// How many launches, copies and allocations `work` asks of the stream. It fails if `work` waits for it.
    virtual int count_work(CUstream_st* stream, const std::function<void()>& work) = 0;
};

/// Null if there is none.
std::unique_ptr<Gpu> find_gpu();

}  // namespace filterdeck::test
