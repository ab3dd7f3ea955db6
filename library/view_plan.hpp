#pragma once

#include <filterdeck/filterdeck.hpp>

#include "core/filter.hpp"
#include "core/pipeline/bound_plan.hpp"

namespace filterdeck {

struct v0::Filters::State {
    std::shared_ptr<const Chain> chain;
    bool reads_second = false;
    Time time{};
};

namespace library {

/// The value of a picture parameter that stands for the caller's other image.
inline constexpr std::string_view second_picture = "second";

/// One image's part in a call. `second` has no size if there is none.
struct Views {
    View source;
    View second;
    View target;

    /// Whether the same plan serves both.
    bool alike(const Views& other) const;
};

/// The filters alone, in red-first order. Throws a UsageError if one cannot apply.
Plan plan_filters(const Filters& filters, const View& source, const View& second);

/// The filters with all that the formats of the views add to them, and as yet no memory.
class ViewPlan {
public:
    ViewPlan(const Filters& filters, const Views& views);

    Size result_size() const { return plan_.images[plan_.result].size; }

    /// For views on the GPU that are alike those that it was made for. `second` must not overlap the target.
    BoundPlan bind(const Views& views) const;

private:
    void convert_result(Format format, bool blue_first, bool gray);

    Plan plan_;
    std::vector<Input> seconds_;
};

}  // namespace library
}  // namespace filterdeck
