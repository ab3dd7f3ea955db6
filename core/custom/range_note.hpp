#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/parameter.hpp"

namespace filterdeck {

/// The comment beside a declared parameter: `// 0 to 40: How far the light spreads.` Either part may be left out.
struct RangeNote {
    std::optional<Range> range{};
    std::string help{};
};

/// Also takes `0..40`, `0-40`, `from 0 to 40` and `[0, 40]`.
RangeNote read_range_note(std::string_view comment);

}  // namespace filterdeck
