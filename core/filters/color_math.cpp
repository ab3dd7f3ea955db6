#include "core/filters/color_math.hpp"

#include "core/angle.hpp"

namespace filterdeck::filters {

ColorMatrix chroma_matrix(double saturation, double hue_degrees) {
    constexpr double luma[3] = {0.2126, 0.7152, 0.0722};
    constexpr double blue_span = 2 * (1 - luma[2]);
    constexpr double red_span = 2 * (1 - luma[0]);
    const auto [cosine, sine] = turn_of(hue_degrees);

    ColorMatrix matrix;
    for (int primary = 0; primary < 3; ++primary) {
        const double y = luma[primary];
        const double cb = ((primary == 2 ? 1 : 0) - y) / blue_span;
        const double cr = ((primary == 0 ? 1 : 0) - y) / red_span;
        const double red = y + red_span * saturation * (cr * cosine + cb * sine);
        const double blue = y + blue_span * saturation * (cb * cosine - cr * sine);
        const double out[3] = {red, (y - luma[0] * red - luma[2] * blue) / luma[1], blue};
        for (int row = 0; row < 3; ++row) {
            // Without rounding's dust, neutral settings give exactly the identity, which the planner drops.
            matrix.rows[row][primary] = std::abs(out[row]) < 1e-12 ? 0 : static_cast<float>(out[row]);
        }
    }
    return matrix;
}

}  // namespace filterdeck::filters
