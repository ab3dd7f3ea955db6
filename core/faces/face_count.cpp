#include "core/faces/face_count.hpp"

#include <fmt/core.h>

#include "core/plan/mask.hpp"

namespace filterdeck {

void FaceCount::add(const Frame& frame, const Chain& chain) {
    ++frames_;
    if (!frame.faces) {
        ++frames_covered_whole_;
        return;
    }
    found_any_ = found_any_ || !frame.faces->all.empty();
    std::vector<const Face*> covered;
    for (const Face& face : frame.faces->all) {
        const auto covering = std::ranges::find_if(chain, [&](const Filter& filter) {
            return !filter.bypassed && filter.mask.faces && is_in_range(filter.mask, frame.time, frame.duration) &&
                   !leaves_clear(filter, face);
        });
        if (covering == chain.end()) continue;
        inverted_ = covering->mask.invert;
        covered.push_back(&face);
    }

    std::set<long> counted;
    long at_once = 0;
    for (const Face* face : covered) {
        // The detector often takes an eye or a fringe for one more face.
        const bool is_part = std::ranges::any_of(covered, [&](const Face* other) {
            return other->area.area() > face->area.area() &&
                   common(other->area, face->area).area() > face->area.area() / 2;
        });
        const bool known = counted_.contains(face->track);
        if (known || !is_part) counted.insert(face->track);
        if (!is_part) ++at_once;
        if (!is_part && !known) ++faces_;
    }
    counted_ = std::move(counted);
    most_at_once_ = std::max(most_at_once_, at_once);
    if (at_once > 0) ++frames_with_faces_;
}

std::string FaceCount::summary() const {
    const std::string whole = frames_covered_whole_ == 0
                                  ? ""
                                  : fmt::format("; {} of {} frames were covered whole", frames_covered_whole_, frames_);
    if (frames_covered_whole_ == frames_) return "sought no faces" + whole;
    if (!found_any_) return "found no faces, so none is covered" + whole;
    if (faces_ == 0)
        return "covered no faces: those that were found are chosen to be clear, or outside from and to" + whole;
    std::string count = fmt::format("{} {} face{}", inverted_ ? "found" : "covered", faces_, faces_ == 1 ? "" : "s");
    if (frames_ == 1) return count;
    return fmt::format("{}{} in {} of {} frames{}", count,
                       faces_ == 1 ? "" : fmt::format(", at most {} at once,", most_at_once_), frames_with_faces_,
                       frames_, whole);
}

}  // namespace filterdeck
