#pragma once

#include <mutex>

#include "core/backend.hpp"
#include "core/custom/code_runtime.hpp"

namespace filterdeck {

/// The runtime that goes with a back end which may still be starting. With the CPU's, compiling is an Error.
class ChosenCodeRuntime final : public CodeRuntime {
public:
    ChosenCodeRuntime(Backend& backend, int device) : backend_(backend), device_(device) {}

    void compile(const CustomCode& code) override;
    std::optional<Crash> crash() override;

    /// So that a fault in a filter's code shows once, and before any file is made.
    void compile_all(const Chain& chain);

    /// What to say in place of whichever call noticed a crash first; empty if there was none.
    std::string crash_message(const Chain& chain);

private:
    CodeRuntime* cuda();

    Backend& backend_;
    int device_;
    std::once_flag made_;
    std::unique_ptr<CodeRuntime> cuda_;
};

}  // namespace filterdeck
