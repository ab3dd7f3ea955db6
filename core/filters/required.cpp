#include "core/filters/required.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace filterdeck {

const Parameter* missing_parameter(const Filter& filter) {
    for (const Parameter& parameter : filter.type->parameters) {
        if (parameter.required && std::holds_alternative<std::monostate>(filter[parameter.name])) return &parameter;
    }
    return nullptr;
}

void check_required(const Filter& filter) {
    if (const Parameter* missing = missing_parameter(filter)) {
        throw UsageError(fmt::format("it needs a {0} ({0}=FILE)", missing->name));
    }
}

void bypass_unfinished(Chain& chain) {
    for (Filter& filter : chain) filter.bypassed = filter.bypassed || missing_parameter(filter) != nullptr;
}

}  // namespace filterdeck
