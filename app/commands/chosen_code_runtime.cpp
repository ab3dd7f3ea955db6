#include "app/commands/chosen_code_runtime.hpp"

#include <algorithm>

#include "gpu/custom/cuda_code_runtime.hpp"

namespace filterdeck {

CodeRuntime* ChosenCodeRuntime::cuda() {
    if (!backend_.is_gpu()) return nullptr;
    std::call_once(made_, [this] { cuda_ = make_cuda_code_runtime(device_); });
    return cuda_.get();
}

void ChosenCodeRuntime::compile(const CustomCode& code) {
    code.check();
    if (!cuda()) throw Error(custom_needs_cuda);
    cuda()->compile(code);
}

std::optional<Crash> ChosenCodeRuntime::crash() {
    return cuda() ? cuda()->crash() : std::nullopt;
}

void ChosenCodeRuntime::compile_all(const Chain& chain) {
    for (const Filter& filter : chain) {
        if (const CodeFile* file = code_of(filter); file && !filter.bypassed) compile(*file->code);
    }
}

std::string ChosenCodeRuntime::crash_message(const Chain& chain) {
    const bool has_code = std::ranges::any_of(chain, [](const Filter& filter) { return code_of(filter) != nullptr; });
    const std::optional<Crash> found = has_code ? crash() : std::nullopt;
    return found ? found->message(chain) : "";
}

}  // namespace filterdeck
