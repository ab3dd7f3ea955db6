#include "core/filters/color_math.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_color(const Filter& filter, Lowering& lowering) {
    const double contrast = filter.get<double>("contrast");
    const double offset = 127.5 * (1 - contrast) + filter.get<double>("brightness");
    ColorMatrix matrix = chroma_matrix(filter.get<double>("saturation"), filter.get<double>("hue"));
    for (auto& row : matrix.rows) {
        for (float& weight : row) weight *= static_cast<float>(contrast);
        row[3] = static_cast<float>(offset);
    }
    lowering.apply_step(Recolor{matrix, static_cast<float>(1 / filter.get<double>("gamma"))});
}

}  // namespace

FilterType color() {
    return {
        .name = "color",
        .summary = "Adjusts hue and saturation, then contrast, brightness and gamma.",
        .parameters =
            {
                number_parameter("brightness", 0, {-255, 255}, "Added to each channel."),
                number_parameter("contrast", 1, {0, 4}, "Multiplies the distance from middle grey."),
                number_parameter("saturation", 1, {0, 4}, "Multiplies the distance from grey; 0 leaves none."),
                number_parameter("hue", 0, {-360, 360}, "Degrees around the colour wheel, from red towards green."),
                number_parameter("gamma", 1, {0.1, 10}, "Above 1 lightens the middle tones."),
            },
        .lower = lower_color,
    };
}

}  // namespace filterdeck::filters
