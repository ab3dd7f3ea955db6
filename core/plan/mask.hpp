#pragma once

#include <optional>
#include <vector>

#include "core/filter.hpp"
#include "core/plan/plan.hpp"

namespace filterdeck {

/// The pixels that a region touches in a picture of `size`, and beyond its edges.
Rect region_bounds(const Region& region, Size size);

/// The part of one picture that a filter changes.
class Mask {
public:
    /// Throws a UsageError if a region misses the picture.
    Mask(const Filter& filter, Size size);

    /// The radius of a blur that hides what is under the mask; nothing if the filter has no mask.
    std::optional<int> hiding_radius() const { return hiding_radius_; }

    /// What a filter has added to a plan for the whole picture. The plan's last step writes `after`.
    struct Change {
        ImageId before = 0;
        ImageId after = 0;
        std::size_t first_step = 0;
        bool may_overwrite = false;  ///< Nothing later reads `before`.
    };

    /// Gives the image that is `after` under the mask and `before` elsewhere, and leaves the steps as they are.
    ImageId select(Plan& plan, const Change& change) const;

    /// Gives the same image, with the steps rewritten to work on the masked areas alone.
    ImageId confine(Plan& plan, const Change& change) const;

private:
    bool leaves_alone(const Change& change) const { return areas_.empty() || change.before == change.after; }
    void write_areas(Plan& plan, const Step& step, ImageId target) const;
    void patch_in_place(Plan& plan, const Step& step, ImageId picture) const;

    std::vector<Rect> areas_;  ///< Within the picture; none for all of it.
    std::optional<int> hiding_radius_;
};

}  // namespace filterdeck
