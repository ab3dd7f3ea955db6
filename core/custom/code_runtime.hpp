#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/custom/code.hpp"

namespace filterdeck {

inline constexpr const char* custom_needs_cuda =
    "custom filters run only on an NVIDIA GPU, and this is the CPU back end; filterdeck doctor says why";

/// A failure after which this process cannot use the GPU again.
struct Crash {
    std::string cause{};
    std::vector<std::string> suspects{};  ///< The texts that were running; none if that is not known.

    bool blames(const CustomCode& code) const;

    /// "glow.cu stopped the GPU: ...".
    std::string message(const Chain& chain) const;
};

/// What the program needs for custom filters besides running their op. Any thread may call it.
class CodeRuntime {
public:
    virtual ~CodeRuntime() = default;

    /// Slow; a queue then runs the code at once. Throws a CodeError for faults in it, else an Error.
    virtual void compile(const CustomCode& code) = 0;

    /// Nothing unless custom code has run and the GPU has failed for good.
    virtual std::optional<Crash> crash() = 0;
};

}  // namespace filterdeck
