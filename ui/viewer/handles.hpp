#pragma once

#include <optional>

#include "core/playback/outline.hpp"
#include "ui/session.hpp"
#include "ui/viewer/placement.hpp"

namespace filterdeck {

/// The outlines of the filter at `index`, on the picture: drag a corner, move a shape, or draw a new one.
class Handles {
public:
    /// Starts a drag at the mouse, if there is anything to drag or draw there.
    bool grab(Session& session, int index, const Placement& placement);
    void drag(Session& session, int index, const Placement& placement) const;
    static void draw(const Session& session, int index, const Placement& placement);

private:
    std::optional<int> corner_;  ///< Unset to move the whole shape.
    Outline start_;
};

}  // namespace filterdeck
