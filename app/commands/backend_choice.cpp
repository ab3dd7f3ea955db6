#include "app/commands/backend_choice.hpp"

#include <future>
#include <mutex>
#include <utility>

#include "core/cpu/cpu_backend.hpp"
#include "core/error.hpp"
#include "core/host_memory.hpp"
#include "gpu/cuda_backend.hpp"

namespace filterdeck {

struct ChosenBackend::Start {
    struct EarlyBuffer {
        std::shared_ptr<std::uint8_t> memory;
        std::size_t bytes = 0;
    };

    std::unique_ptr<Backend> backend;
    std::string fallback_reason;
    std::mutex mutex;
    std::optional<std::vector<std::shared_ptr<EarlyBuffer>>> early{std::in_place};  ///< Unset once it has started.
    std::shared_future<void> done;  // Last, so that its thread ends first.

    void choose(BackendChoice choice, int device) {
        try {
            if (choice != BackendChoice::cpu) backend = make_cuda_backend(device);
        } catch (const Error& error) {
            // Whoever names a GPU does not want the CPU.
            if (choice == BackendChoice::cuda || device != 0) throw;
            fallback_reason = error.what();
        }
        if (!backend) backend = make_cpu_backend();

        std::unique_lock lock(mutex);
        const auto unpinned = std::exchange(early, std::nullopt).value_or(std::vector<std::shared_ptr<EarlyBuffer>>{});
        lock.unlock();
        if (!backend->is_gpu()) return;
        for (const auto& buffer : unpinned) buffer->memory = pinned(buffer->memory, buffer->bytes, device);
    }

    /// Host memory that will be pinned by the time the back end has started; null if it has.
    std::shared_ptr<std::uint8_t> allocate_early(std::size_t bytes) {
        const std::lock_guard lock(mutex);
        if (!early) return nullptr;
        const auto& buffer =
            early->emplace_back(std::make_shared<EarlyBuffer>(EarlyBuffer{allocate_pages(bytes), bytes}));
        return {buffer, buffer->memory.get()};
    }
};

ChosenBackend::ChosenBackend(const CommonOptions& options) : start_(std::make_unique<Start>()) {
    start_->done = std::async(std::launch::async, &Start::choose, start_.get(), options.backend, options.source.device);
}

ChosenBackend::~ChosenBackend() = default;

Backend& ChosenBackend::started() const {
    start_->done.get();
    return *start_->backend;
}

std::string ChosenBackend::fallback_reason() const {
    started();
    return start_->fallback_reason;
}

std::string_view ChosenBackend::name() const {
    return started().name();
}

std::string ChosenBackend::description() const {
    return started().description();
}

bool ChosenBackend::is_gpu() const {
    return started().is_gpu();
}

std::shared_ptr<std::uint8_t> ChosenBackend::allocate(Memory memory, std::size_t bytes) {
    const auto early = memory == Memory::host ? start_->allocate_early(bytes) : nullptr;
    return early ? early : started().allocate(memory, bytes);
}

std::unique_ptr<Queue> ChosenBackend::create_queue() {
    return started().create_queue();
}

std::unique_ptr<SharedTexture> ChosenBackend::share_texture(unsigned gl_texture) {
    return started().share_texture(gl_texture);
}

}  // namespace filterdeck
