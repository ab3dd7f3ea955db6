#pragma once

#include <memory>
#include <string>

#include "app/commands/options.hpp"
#include "core/backend.hpp"

namespace filterdeck {

/// The back end that the options ask for. It starts on a thread of its own, since CUDA takes a good part of a
/// second: open the input or the window meanwhile. Host memory can be had at once, so that a decoder can
/// begin; any other call waits for it, and throws if it could not start.
class ChosenBackend final : public Backend {
public:
    explicit ChosenBackend(const CommonOptions& options);
    ~ChosenBackend() override;

    /// Why `auto` fell back to the CPU; else empty.
    std::string fallback_reason() const;

    std::string_view name() const override;
    std::string description() const override;
    bool is_gpu() const override;
    std::shared_ptr<std::uint8_t> allocate(Memory memory, std::size_t bytes) override;
    std::unique_ptr<Queue> create_queue() override;
    std::unique_ptr<SharedTexture> share_texture(unsigned gl_texture) override;

private:
    struct Start;
    Backend& started() const;

    std::unique_ptr<Start> start_;
};

}  // namespace filterdeck
