// Linked in place of the CUDA back end, so that reloading and restarting can be tested without a GPU. A custom filter
// gives the grey of its first parameter. One that holds the word __trap spoils the process, as on a GPU.
#include <atomic>

#include "core/cpu/cpu_backend.hpp"
#include "core/custom/code_runtime.hpp"
#include "gpu/cuda_backend.hpp"
#include "gpu/custom/cuda_code_runtime.hpp"
#include "tests/custom/fake_compiler.hpp"

namespace filterdeck {
namespace {

std::atomic<std::shared_ptr<const CustomCode>> trapped;

void check_unspoiled() {
    if (trapped.load()) throw Error("CUDA cannot go on: unspecified launch failure");
}

class FakeQueue final : public Queue {
public:
    explicit FakeQueue(std::unique_ptr<Queue> cpu) : cpu_(std::move(cpu)) {}

    void run(const Op& op, std::span<const Job> jobs) override {
        check_unspoiled();
        const auto* custom = std::get_if<Custom>(&op);
        if (!custom) return cpu_->run(op, jobs);
        test::compile_in_pretence(*custom->code);
        if (custom->code->text.find("__trap") != std::string::npos) trapped = custom->code;
        const float level = custom->values.empty() ? 0 : 255 * custom->values[0];
        cpu_->run(Fill{{{level, level, level}, 255}}, jobs);
    }
    void copy(Plane from, Plane to, Size extent) override { cpu_->copy(from, to, extent); }
    void unpack(const Frame& frame, const PixelProgram& program, ImageView to) override {
        cpu_->unpack(frame, program, to);
    }
    void pack(ImageView source, const Frame& frame) override { cpu_->pack(source, frame); }
    void mark_time() override { cpu_->mark_time(); }
    std::vector<double> finish() override {
        check_unspoiled();
        return cpu_->finish();
    }

private:
    std::unique_ptr<Queue> cpu_;
};

class FakeBackend final : public Backend {
public:
    std::string_view name() const override { return "cuda"; }
    std::string description() const override { return "Fake GPU"; }
    bool is_gpu() const override { return true; }
    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override {
        return cpu_->allocate(memory, bytes);
    }
    std::unique_ptr<Queue> create_queue() override { return std::make_unique<FakeQueue>(cpu_->create_queue()); }
    std::unique_ptr<SharedTexture> share_texture(unsigned texture) override { return cpu_->share_texture(texture); }

private:
    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
};

class FakeRuntime final : public CodeRuntime {
public:
    void compile(const CustomCode& code) override { test::compile_in_pretence(code); }
    std::optional<Crash> crash() override {
        const std::shared_ptr<const CustomCode> code = trapped;
        return code ? std::optional(Crash{"it trapped", {code->text}}) : std::nullopt;
    }
};

}  // namespace

std::vector<std::string> list_cuda_devices() {
    return {"Fake GPU"};
}

std::shared_ptr<std::uint8_t> pinned(const std::shared_ptr<std::uint8_t>& pages, std::size_t /*bytes*/,
                                     int /*device*/) {
    return pages;
}

std::unique_ptr<Backend> make_cuda_backend(int /*device*/) {
    return std::make_unique<FakeBackend>();
}

std::unique_ptr<CodeRuntime> make_cuda_code_runtime(int /*device*/) {
    return std::make_unique<FakeRuntime>();
}

}  // namespace filterdeck
