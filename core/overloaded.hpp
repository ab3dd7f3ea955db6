#pragma once

namespace filterdeck {

/// One visitor for std::visit from several lambdas.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace filterdeck
