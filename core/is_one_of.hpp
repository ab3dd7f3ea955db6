#pragma once

#include <type_traits>

namespace filterdeck {

template <class Kind, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Kind, Kinds> || ...);

}  // namespace filterdeck
