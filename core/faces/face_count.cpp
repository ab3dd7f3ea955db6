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
    std::set<long> covered;
    for (const Filter& filter : chain) {
        if (filter.bypassed || !filter.mask.faces || !is_in_range(filter.mask, frame)) continue;
        inverted_ = inverted_ || filter.mask.invert;
        for (const Face& face : frame.faces->all) {
            if (!leaves_clear(filter, face)) covered.insert(face.track);
        }
    }
    faces_ += std::ranges::count_if(covered, [this](long track) { return !in_last_frame_.contains(track); });
    most_at_once_ = std::max(most_at_once_, std::ssize(covered));
    if (!covered.empty()) ++frames_with_faces_;
    in_last_frame_ = std::move(covered);
}

std::string FaceCount::summary() const {
    const std::string whole = frames_covered_whole_ == 0
                                  ? ""
                                  : fmt::format("; {} of {} frames were covered whole", frames_covered_whole_, frames_);
    if (frames_covered_whole_ == frames_) return "sought no faces" + whole;
    if (!found_any_) return "found no faces, so none is covered" + whole;
    if (faces_ == 0)
        return "covered no faces: those that were found are chosen to be clear, or outside from and to" + whole;
    const std::string count =
        fmt::format("{} {} face{}", inverted_ ? "found" : "covered", faces_, faces_ == 1 ? "" : "s");
    if (frames_ == 1) return count;
    return fmt::format("{}{} in {} of {} frames{}", count,
                       faces_ == 1 ? "" : fmt::format(", at most {} at once,", most_at_once_), frames_with_faces_,
                       frames_, whole);
}

}  // namespace filterdeck
