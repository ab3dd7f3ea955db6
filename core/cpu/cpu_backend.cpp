#include "core/cpu/cpu_backend.hpp"

#include <fmt/core.h>

#include <chrono>
#include <opencv2/core/utility.hpp>

#include "core/cpu/run.hpp"
#include "core/cpu/tiles.hpp"
#include "core/error.hpp"
#include "core/host_memory.hpp"

namespace filterdeck {
namespace {

class CpuQueue final : public Queue {
public:
    void run(const Op& op, std::span<const Job> jobs) override {
        for (const Job& job : jobs) std::visit([&job](const auto& chosen) { cpu::run(chosen, job); }, op);
    }

    void copy(Plane from, Plane to, Size extent) override {
        cpu::copy_rows({from.data, from.pitch, extent.width, extent.height, Layout::gray},
                       {to.data, to.pitch, extent.width, extent.height, Layout::gray});
    }

    void unpack(const Frame& frame, const PixelProgram& program, ImageView target) override {
        cpu::unpack(frame, program, target);
    }

    void pack(ImageView source, const Frame& frame) override { cpu::pack(source, frame); }

    void mark_time() override { marks_.push_back(std::chrono::steady_clock::now()); }

    std::vector<double> finish() override {
        std::vector<double> intervals;
        for (std::size_t mark = 1; mark < marks_.size(); ++mark) {
            intervals.push_back(std::chrono::duration<double, std::micro>(marks_[mark] - marks_[mark - 1]).count());
        }
        marks_.clear();
        return intervals;
    }

private:
    std::vector<std::chrono::steady_clock::time_point> marks_;
};

class CpuBackend final : public Backend {
public:
    std::string_view name() const override { return "cpu"; }

    std::string description() const override {
        const int threads = cv::getNumThreads();
        return fmt::format("CPU, {} thread{}", threads, threads == 1 ? "" : "s");
    }

    bool is_gpu() const override { return false; }

    std::shared_ptr<std::uint8_t> allocate(Memory /*memory*/, std::size_t bytes) override {
        return allocate_pages(bytes);
    }

    std::unique_ptr<Queue> create_queue() override { return std::make_unique<CpuQueue>(); }

    std::unique_ptr<SharedTexture> share_texture(unsigned /*gl_texture*/) override {
        throw Error("the CPU back end cannot write a GL texture");
    }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() {
    return std::make_unique<CpuBackend>();
}

}  // namespace filterdeck
