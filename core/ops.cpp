#include "core/ops.hpp"

#include <algorithm>

namespace filterdeck {
namespace {

bool is_blur(const std::vector<float>& weights) {
    const auto [least, greatest] = std::minmax_element(weights.begin(), weights.end());
    return *least >= 0 && *greatest > 0;
}

}  // namespace

bool weights_by_alpha(const Convolve& op) {
    return is_blur(op.kernel.weights);
}

bool weights_by_alpha(const Separable& op) {
    return op.center == 0 && is_blur(op.row) && is_blur(op.column);
}

}  // namespace filterdeck
