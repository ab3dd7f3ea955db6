#pragma once

#include <set>
#include <string>

#include "core/faces/faces.hpp"

namespace filterdeck {

/// What an export has covered.
class FaceCount {
public:
    /// Counts a frame that `chain` filters.
    void add(const Frame& frame, const Chain& chain);

    /// A face that is lost and found again counts twice.
    long faces() const { return faces_; }

    long frames() const { return frames_; }

    /// One line for the user.
    std::string summary() const;

private:
    std::set<long> counted_;  ///< Of the last frame's tracks.
    long faces_ = 0;
    long most_at_once_ = 0;
    long frames_ = 0;
    long frames_with_faces_ = 0;
    long frames_covered_whole_ = 0;
    bool found_any_ = false;
    bool inverted_ = false;
};

}  // namespace filterdeck
