#pragma once

#include <optional>

#include "core/playback/outline.hpp"
#include "ui/viewer/placement.hpp"

namespace filterdeck {

/// A filter's outlines on the picture: drag a corner, move a shape, or draw a new rectangle.
class Handles {
public:
    /// Starts a drag at the mouse, if there is anything to drag or draw there.
    bool grab(const Filter& filter, const Placement& placement);
    void drag(Filter& filter, const Placement& placement) const;
    static void draw(const Filter& filter, const Placement& placement);

private:
    std::size_t index_ = 0;
    std::optional<int> corner_;  ///< Unset to move the whole shape.
    Outline start_;
};

}  // namespace filterdeck
