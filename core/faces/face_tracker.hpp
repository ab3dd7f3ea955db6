#pragma once

#include "core/faces/face_search.hpp"
#include "core/faces/face_track.hpp"

namespace filterdeck {

/// Joins the findings of frame after frame into tracks, and says what to cover: each face between its sightings, and
/// for `reach` ticks before the first and after the last. A mistake in joining covers more, never less.
/// Only a clean cut shortens that reach.
class FaceTracker {
public:
    explicit FaceTracker(double reach) : reach_(reach) {}

    /// Ticks rise from call to call.
    void add(Findings findings, double tick);

    /// Ticks never fall from call to call. For a cover before the first sighting, add `reach` + 1 later ticks first.
    std::shared_ptr<const Faces> cover(double tick, Size size, std::span<const ChosenFace> choices);

    /// Forgets everything, as after a seek.
    void reset();

private:
    void note_change(const Findings& findings, double tick);
    bool is_cut_off(const FaceTrack& track, double tick) const;
    bool is_lost(const FaceTrack& track, double tick) const;
    std::vector<FaceTrack*> owners_of(const std::vector<Detection>& detections, double tick);

    double reach_;
    std::deque<FaceTrack> tracks_;
    Size size_{};  ///< Tracks lie in a picture of the first size, whatever the source changes to.
    std::optional<Time> shot_start_;
    std::deque<double> clean_cuts_;  ///< The first ticks of their shots.
    std::optional<double> likely_cut_;
    bool was_calm_ = false;
    long tracks_begun_ = 0;
};

}  // namespace filterdeck
