// Puts the CPU back end behind the library, so that all but the kernels is tested without a GPU.
#include <algorithm>
#include <atomic>
#include <opencv2/imgproc.hpp>

#include "core/cpu/cpu_backend.hpp"
#include "gpu/borrowed_stream.hpp"
#include "tests/library/gpu.hpp"

namespace filterdeck {
namespace {

std::vector<std::span<const std::uint8_t>> gpu_memory;
std::atomic<int> work_done;
constexpr int cost_of_a_wait = 1000;

class BorrowedCpu final : public BorrowedStream, Backend, Queue {
public:
    Backend& backend() override { return *this; }
    Queue& queue() override { return *this; }

    const char* why_unreachable(const void* address) override {
        const auto holds = [address](auto bytes) { return address >= bytes.data() && address <= &bytes.back(); };
        return std::ranges::any_of(gpu_memory, holds) ? nullptr : "is in host memory";
    }

    void sum_areas(ImageView source, Plane sums) override {
        const int channels = bytes_per_pixel(source.layout);
        cv::integral(cv::Mat(source.height, source.width, CV_8UC(channels), source.data, source.pitch),
                     cv::Mat(source.height + 1, source.width + 1, CV_32SC(channels), sums.data, sums.pitch));
    }

private:
    std::string_view name() const override { return cpu_->name(); }
    std::string description() const override { return cpu_->description(); }
    bool is_gpu() const override { return false; }
    std::unique_ptr<Queue> create_queue() override { return nullptr; }
    std::unique_ptr<SharedTexture> share_texture(unsigned /*texture*/) override { return nullptr; }
    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        ++work_done;
        return cpu_->allocate(memory, bytes);
    }

    Queue& counted(int cost = 1) {
        work_done += cost;
        return *queue_;
    }
    void run(const Op& op, std::span<const Job> jobs) override { counted().run(op, jobs); }
    void copy(Plane from, Plane to, Size extent) override { counted().copy(from, to, extent); }
    void unpack(const Frame& frame, const PixelProgram& op, ImageView to) override { counted().unpack(frame, op, to); }
    void pack(ImageView source, const Frame& frame) override { counted().pack(source, frame); }
    void mark_time() override { counted().mark_time(); }
    std::vector<double> finish() override { return counted(cost_of_a_wait).finish(); }

    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
    std::unique_ptr<Queue> queue_ = cpu_->create_queue();
};

class CpuGpu final : public test::Gpu {
public:
    ~CpuGpu() override { gpu_memory.clear(); }

    CUstream_st* make_stream() override { return nullptr; }

    void* allocate(std::size_t bytes) override {
        std::uint8_t* memory = owned_.emplace_back(cpu_->allocate(Memory::device, bytes)).get();
        gpu_memory.emplace_back(memory, bytes);
        return memory;
    }

    void copy(const cv::Mat& from, const cv::Mat& to) override { from.copyTo(to); }

    int count_work(CUstream_st* /*stream*/, const std::function<void()>& work) override {
        work_done = 0;
        work();
        return work_done;
    }

private:
    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
    std::vector<std::shared_ptr<std::uint8_t>> owned_;
};

}  // namespace

std::unique_ptr<BorrowedStream> borrow_stream(CUstream_st* /*stream*/) {
    return std::make_unique<BorrowedCpu>();
}

std::unique_ptr<test::Gpu> test::find_gpu() {
    return std::make_unique<CpuGpu>();
}

}  // namespace filterdeck
