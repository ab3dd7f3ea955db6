#pragma once

#include <optional>
#include <vector>

#include "core/frame.hpp"

namespace filterdeck {

struct Length {
    double amount = 0;
    bool percent = false;  ///< Of the picture's width or height; else pixels.
    bool operator==(const Length&) const = default;
};

/// A rectangle in the upright picture that enters a filter.
struct Place {
    Length x{}, y{}, width{}, height{};
    std::optional<Time> time{};  ///< Makes it a key frame.
    bool operator==(const Place&) const = default;
};

struct Region {
    std::vector<Place> places{};  ///< One with no time, or key frames in order of time.
    Shape shape = Shape::rectangle;

    bool keyed() const { return places.front().time.has_value(); }
    bool operator==(const Region&) const = default;
};

/// The face that is at a point of the upright source at some time.
struct ChosenFace {
    double x = 0;
    double y = 0;
    Time time{};
    bool operator==(const ChosenFace&) const = default;
};

/// Where and when a filter applies. With no region and no faces, that is the whole picture.
struct MaskSettings {
    std::vector<Region> regions{};
    std::vector<Region> clear{};  ///< Cut out of all the rest.
    bool faces = false;
    std::vector<ChosenFace> clear_faces{};
    Shape shape = Shape::rectangle;  ///< Of faces, and of regions whose text names none.
    int feather = 0;
    bool invert = false;
    std::optional<Time> from{};
    std::optional<Time> to{};

    bool has_shapes() const { return faces || !regions.empty() || !clear.empty(); }
    bool operator==(const MaskSettings&) const = default;
};

}  // namespace filterdeck
