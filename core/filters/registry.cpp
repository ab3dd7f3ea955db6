#include "core/filter.hpp"

// Each line names the function in core/filters that declares a filter. Lists show them in this order.
#define FILTERDECK_FILTERS(FILTER) \
    FILTER(box_blur)               \
    FILTER(gaussian_blur)          \
    FILTER(variable_blur)          \
    FILTER(pixelate)               \
    FILTER(fill)                   \
    FILTER(median)                 \
    FILTER(bilateral)              \
    FILTER(convolve)               \
    FILTER(sharpen)                \
    FILTER(edges)                  \
    FILTER(erode)                  \
    FILTER(dilate)                 \
    FILTER(color)                  \
    FILTER(grayscale)              \
    FILTER(invert)                 \
    FILTER(threshold)              \
    FILTER(swap_channels)          \
    FILTER(lut)                    \
    FILTER(resize)                 \
    FILTER(crop)                   \
    FILTER(flip)                   \
    FILTER(rotate)                 \
    FILTER(warp)                   \
    FILTER(chroma_key)             \
    FILTER(difference_key)         \
    FILTER(composite)              \
    FILTER(custom)

#define FILTERDECK_DECLARE(name) FilterType name();
#define FILTERDECK_LIST(name) declared<filters::name>(),

namespace filterdeck {
namespace filters {

FILTERDECK_FILTERS(FILTERDECK_DECLARE)

}  // namespace filters

namespace {

template <FilterType (*declare)()>
const FilterType* declared() {
    static const FilterType type = declare();
    return &type;
}

}  // namespace

std::span<const FilterType* const> filter_types() {
    static const FilterType* const types[] = {FILTERDECK_FILTERS(FILTERDECK_LIST)};
    return types;
}

}  // namespace filterdeck
