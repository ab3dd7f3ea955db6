#include "core/ops.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"

namespace filterdeck {
namespace {

bool is_blur(const std::vector<float>& weights) {
    const auto [least, greatest] = std::minmax_element(weights.begin(), weights.end());
    return *least >= 0 && *greatest > 0;
}

}  // namespace

void check_taps(const Separable& op) {
    for (const std::size_t taps : {op.row.size(), op.column.size()}) {
        if (taps == 0 || taps > Separable::max_taps)
            throw Error(fmt::format("a separable pass takes from 1 to {} weights, not {}", Separable::max_taps, taps));
    }
}

bool weights_by_alpha(const Convolve& op) {
    return is_blur(op.kernel.weights);
}

bool weights_by_alpha(const Separable& op) {
    return op.center == 0 && is_blur(op.row) && is_blur(op.column);
}

}  // namespace filterdeck
