#pragma once

#include <optional>
#include <vector>

#include "core/faces/faces.hpp"
#include "core/plan/plan.hpp"
#include "core/source.hpp"

// Faces are found in a plan's inputs, and follow its steps: whatever moves or copies their pixels moves them too.
namespace filterdeck {

/// A face in one of a plan's images. Its area may pass the image's edge.
struct PlacedFace {
    FaceBox area{};
    std::size_t input = 0;       ///< Of the plan.
    const Face* face = nullptr;  ///< Null for the whole of an input that nobody has searched.
};

std::vector<PlacedFace> faces_in(const Plan& plan, ImageId picture);

/// What `filter` is to cover in `picture`. Nothing if nobody has searched the source, whose faces may then be anywhere.
/// Side pictures that show in `picture` are searched now. Throws a UsageError after a custom filter.
std::optional<std::vector<Rect>> face_areas(Plan& plan, ImageId picture, const Filter& filter, SideInputs* side_inputs);

}  // namespace filterdeck
