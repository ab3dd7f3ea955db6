#pragma once

#include <deque>
#include <span>

#include "core/faces/faces.hpp"

namespace filterdeck {

/// One face through the frames. A `tick` counts frames.
class FaceTrack {
public:
    struct Sighting {
        double tick = 0;
        Time time{};
        Time duration{};
        Time shot_start{};  ///< The time of the first frame since a cut.
        FaceBox box{};
        ChosenFace person{};  ///< Where this run of sightings began that are surely of one person. Set by add().
    };

    explicit FaceTrack(long number) : number_(number) {}

    /// `alone` says that no other face is near enough to be mistaken for this one.
    void add(Sighting sighting, bool sure, bool alone);
    void miss() { ++misses_; }

    /// After a cut, the next face in this one's place may be somebody else's.
    void note_cut() { in_this_shot_ = false; }

    /// How unlike this face `box` is: below 1 it may be the same.
    double distance_to(const FaceBox& box, double tick) const;

    /// Notes which of the choices point at this face.
    void match(std::span<const ChosenFace> choices);

    /// What to cover. It grows with the time to the nearest sighting, and with the face's speed.
    Face at(double tick) const;

    /// Drops sightings before `tick`, but for those that give the face's place and speed.
    void forget_before(double tick);

    bool sure() const { return sure_; }

    /// Each sure sighting lets some doubtful ones follow, so that one mistake does not cover a wall for good.
    bool takes_doubtful() const { return !sure_ || credit_ > 0; }

    bool in_this_shot() const { return in_this_shot_; }
    int misses() const { return misses_; }
    double first_tick() const { return sightings_.front().tick; }
    const Sighting& last() const { return sightings_.back(); }

private:
    struct Choice {
        ChosenFace choice;
        ChosenFace person;
    };

    const Sighting& inward_from_first() const;
    const Sighting& inward_from_last() const;

    long number_;
    std::deque<Sighting> sightings_;
    std::vector<Choice> choices_;
    int misses_ = 0;  ///< Searches since the last sighting.
    long credit_ = 0;
    bool sure_ = false;
    bool in_this_shot_ = false;
};

}  // namespace filterdeck
