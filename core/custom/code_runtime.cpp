#include "core/custom/code_runtime.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/scan.hpp"

namespace filterdeck {

bool Crash::blames(const CustomCode& code) const {
    return suspects.empty() || std::ranges::count(suspects, code.text) > 0;
}

std::string Crash::message(const Chain& chain) const {
    std::vector<std::string_view> names;
    for (const Filter& filter : chain) {
        const CodeFile* file = code_of(filter);
        if (file && !filter.bypassed && blames(*file->code) && std::ranges::count(names, file->code->name) == 0)
            names.emplace_back(file->code->name);
    }
    return fmt::format("{} stopped the GPU: {}", names.empty() ? "a custom filter" : list_alternatives(names), cause);
}

}  // namespace filterdeck
