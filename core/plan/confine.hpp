#pragma once

#include "core/plan/mask.hpp"
#include "core/plan/plan.hpp"

// Limits what a filter has added to a plan to its mask.
namespace filterdeck {

/// A filter's steps for the whole picture. The plan's last step writes `after`.
struct Change {
    ImageId before = 0;
    ImageId after = 0;
    std::size_t first_step = 0;
    int filter = 0;
    bool may_overwrite = false;  ///< Nothing later reads `before`.
};

/// Gives the image that is `after` under the mask and `before` elsewhere, and leaves the steps as they are.
ImageId select(Plan& plan, const Change& change, const Mask& mask);

/// Gives the same image, with the steps rewritten to work on the masked areas alone. Each op's steps are neighbours
/// and write areas that do not overlap, so that they can share a launch.
ImageId confine(Plan& plan, const Change& change, const Mask& mask);

}  // namespace filterdeck
