#include "core/angle.hpp"
#include "core/error.hpp"
#include "core/filters/handles.hpp"
#include "core/filters/homography.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck {
namespace filters {
namespace {

Homography about_center(const Filter& filter, Size size) {
    const Turn turn = turn_of(filter.get<double>("angle"));
    const double a = filter.get<double>("zoom") * turn.cosine;
    const double b = filter.get<double>("zoom") * turn.sine;
    const double x = (size.width - 1) / 2.0;
    const double y = (size.height - 1) / 2.0;
    return {a, b, (1 - a) * x - b * y, -b, a, b * x + (1 - a) * y, 0, 0, 1};
}

Homography placement(const Filter& filter, Size size) {
    const auto matrix = filter.get_if_set<std::vector<double>>("matrix");
    const auto corners = filter.get_if_set<std::vector<double>>("corners");
    if (matrix && corners) throw UsageError("give matrix or corners, but not both");
    if (corners) {
        const auto map = onto_corners(size, *corners);
        if (!map)
            throw UsageError("corners must go round a convex shape: top left, top right, bottom right, bottom left");
        return *map;
    }
    Homography map = Warp{}.to_source;
    if (matrix) std::copy(matrix->begin(), matrix->end(), map.begin());
    // A matrix and its negative are the same map, but only a positive third coordinate is drawn.
    if (map[6] * size.width / 2 + map[7] * size.height / 2 + map[8] < 0) {
        for (double& entry : map) entry = -entry;
    }
    return map;
}

Homography to_result(const Filter& filter, Size size) {
    return product(about_center(filter, size), placement(filter, size));
}

void lower_warp(const Filter& filter, Lowering& lowering) {
    constexpr Interpolation methods[] = {Interpolation::linear, Interpolation::nearest, Interpolation::cubic};
    const auto to_source = inverse(to_result(filter, lowering.size()));
    if (!to_source) throw UsageError("the matrix flattens the picture to a line, so it cannot be undone");
    const auto border = filter.choice<Border>("border");
    if (filter.get<bool>("transparent") && border == Border::constant) lowering.add_alpha();
    lowering.apply(Warp{*to_source, methods[filter.choice<int>("method")], border});
}

}  // namespace

FilterType warp() {
    return {
        .name = "warp",
        .summary = "Rotates, zooms or projects the picture within its frame.",
        .parameters =
            {
                number_parameter("angle", 0, {-360, 360},
                                 "Degrees anticlockwise about the centre, after matrix or corners."),
                number_parameter("zoom", 1, {0.01, 100}, "Magnifies about the centre, after matrix or corners."),
                {.name = "matrix",
                 .type = ParameterType::numbers,
                 .help = "Row by row, the 2x3 or 3x3 map from source to result pixels, as cv::warpAffine and "
                         "cv::warpPerspective take it. Unset moves nothing.",
                 .counts = {6, 9}},
                {.name = "corners",
                 .type = ParameterType::numbers,
                 .help = "X,Y in pixels of where the top left, top right, bottom right and bottom left corners go. "
                         "Unset is 0,0,W,0,W,H,0,H.",
                 .counts = {8}},
                choice_parameter("method", {"linear", "nearest", "cubic"}, "How to sample between pixels."),
                border_parameter(Border::constant),
                flag_parameter("transparent",
                               "Makes the constant border transparent, not black, for a later composite."),
            },
        .lower = lower_warp,
    };
}

}  // namespace filters

std::vector<double> warp_corners(const Filter& warp, Size size) {
    return filters::corners_of(size, filters::to_result(warp, size));
}

void set_warp_corners(Filter& warp, std::vector<double> corners) {
    const Filter neutral(*warp.type);
    for (const std::string_view parameter : {"angle", "zoom", "matrix"}) warp[parameter] = neutral[parameter];
    warp["corners"] = std::move(corners);
}

}  // namespace filterdeck
