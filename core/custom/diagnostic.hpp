#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace filterdeck {

/// A fault in a custom filter's text.
struct Diagnostic {
    int line = 0;  ///< The user's own, from 1; 0 for the whole file.
    std::string message{};
    bool operator==(const Diagnostic&) const = default;
};

/// Its message is `glow.cu:12: ...` for the first of at least one fault.
class CodeError : public UsageError {
public:
    CodeError(const std::string& name, std::vector<Diagnostic> faults)
        : UsageError(name + (faults[0].line > 0 ? ':' + std::to_string(faults[0].line) : "") + ": " +
                     faults[0].message +
                     (faults.size() > 1 ? " (and " + std::to_string(faults.size() - 1) + " more)" : "")),
          diagnostics(std::move(faults)) {}

    std::vector<Diagnostic> diagnostics;
};

}  // namespace filterdeck
