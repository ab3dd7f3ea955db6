#pragma once

#include <optional>

#include "tests/backend/families.hpp"
#include "tests/backend/guarded_image.hpp"

namespace filterdeck::test {

/// The pictures of one job.
struct Scene {
    Size size{};
    Layout layout = Layout::rgbx;
    Content content = Content::noise;
    std::optional<Placement> placement{};  ///< Unset: each image has one at random, and any layout that the op allows.
    bool region = false;                   ///< Only a random part of the result, if the op can do that.
};

Layout random_layout(Random& random);
Content random_content(Random& random);

/// One job, with its inputs in place.
class Trial {
public:
    Trial(Backend& backend, Queue& queue, const Recipe& recipe, const Scene& scene, Random& random);

    Job on_device() const;
    Job on_host() const;

    /// Downloads the target, and says on one line what is wrong with it and what the job was; or nothing.
    std::string find_fault(Queue& queue, const Op& op);

    std::string describe(const Op& op) const;

private:
    Content content_;
    Rect area_;
    GuardedImage source_;
    GuardedImage target_;
    std::optional<GuardedImage> second_;
};

/// Fails the test if `fault` says anything, and ends it after a few.
void report(const std::string& fault);

}  // namespace filterdeck::test
