#include "core/faces/face_track.hpp"

namespace filterdeck {
namespace {

// As shares of a face's size. The detector's box runs from hairline to chin.
constexpr double margin = 0.06;
constexpr double margin_above = 0.08;
constexpr double doubt_per_tick = 0.01;
constexpr double greatest_doubt = 0.5;
constexpr double nearness = 0.6;
constexpr double nearness_per_tick = 0.05;

constexpr double margin_pixels = 3;
constexpr double doubt_per_distance = 0.1;
constexpr double greatest_size_ratio = 1.8;
constexpr double greatest_reckoning = 30;  // Ticks over which a face's speed is believed.
constexpr double steady_overlap = 0.5;
constexpr int doubtful_per_sure = 6;
constexpr std::size_t sightings_for_speed = 4;

// A preview searches only some frames, so it may have none at the very time of a choice.
constexpr Time choice_patience = std::chrono::milliseconds(400);
constexpr Time time_rounding = std::chrono::milliseconds(1);

FaceBox with_margin(const FaceBox& box) {
    FaceBox grown = box.grown(box.width() * margin + margin_pixels, box.height() * margin + margin_pixels);
    grown.top -= box.height() * (margin_above - margin);
    return grown;
}

FaceBox with_doubt(const FaceBox& box, double side, double ticks, double distance = 0) {
    const double doubt = side * std::min(doubt_per_tick * ticks, greatest_doubt) + doubt_per_distance * distance;
    return box.grown(doubt, doubt);
}

/// Where the face that went from `inner` to `end` is at `tick`, if it keeps its speed.
FaceBox reckoned(const FaceTrack::Sighting& end, const FaceTrack::Sighting& inner, double tick) {
    if (std::abs(end.tick - inner.tick) < 0.5) return end.box;
    const double share = std::clamp(tick - end.tick, -greatest_reckoning, greatest_reckoning) / (end.tick - inner.tick);
    return end.box.moved((end.box.center_x() - inner.box.center_x()) * share,
                         (end.box.center_y() - inner.box.center_y()) * share);
}

/// In whole pixels and milliseconds, so that it reads well and its text gives it back.
ChosenFace place_of(const FaceTrack::Sighting& sighting) {
    return {std::max(std::round(sighting.box.center_x()), 0.0), std::max(std::round(sighting.box.center_y()), 0.0),
            std::chrono::ceil<std::chrono::milliseconds>(std::max(sighting.time, Time{}))};
}

double distance_between(const FaceBox& a, const FaceBox& b) {
    return std::hypot(a.center_x() - b.center_x(), a.center_y() - b.center_y());
}

/// What to cover before a face's first sighting, or after its last.
FaceBox beyond(const FaceTrack::Sighting& end, const FaceTrack::Sighting& inner, double tick) {
    const FaceBox expected = reckoned(end, inner, tick);
    return with_doubt(hull(end.box, expected), end.box.side(), std::abs(tick - end.tick),
                      distance_between(end.box, expected));
}

}  // namespace

void FaceTrack::add(Sighting sighting, bool sure, bool alone) {
    const bool same_person = alone && in_this_shot_ && overlap(last().box, sighting.box) > 0;
    sighting.person = same_person ? last().person : place_of(sighting);
    sightings_.push_back(sighting);
    sure_ = sure_ || sure;
    if (sure_) credit_ += sure ? doubtful_per_sure : -1;
    in_this_shot_ = true;
    misses_ = 0;
}

double FaceTrack::distance_to(const FaceBox& box, double tick) const {
    const auto [smaller, larger] = std::minmax({box.side(), last().box.side()});
    const double distance =
        std::min(distance_between(box, last().box), distance_between(box, reckoned(last(), inward_from_last(), tick)));
    const double allowed = larger * (nearness + nearness_per_tick * std::min(tick - last().tick, greatest_reckoning));
    return std::max(distance / allowed, std::log(larger / smaller) / std::log(greatest_size_ratio));
}

void FaceTrack::match(std::span<const ChosenFace> choices) {
    for (const ChosenFace& choice : choices) {
        const Time time = choice.time + time_rounding;
        if (std::ranges::count(choices_, choice, &Choice::choice) > 0) continue;
        const auto sighting = std::ranges::find_if(sightings_, [&](const Sighting& one) {
            if (one.person == choice) return true;
            return time >= one.shot_start && time < one.time + std::max(one.duration, 2 * time_rounding) &&
                   one.time < time + choice_patience;
        });
        if (sighting != sightings_.end() &&
            (sighting->person == choice || sighting->box.contains(choice.x, choice.y))) {
            choices_.push_back({choice, sighting->person});
        }
    }
}

Face FaceTrack::at(double tick) const {
    const auto next = std::ranges::lower_bound(sightings_, tick, {}, &Sighting::tick);
    const Sighting& after = next == sightings_.end() ? last() : *next;
    const Sighting& before = next == sightings_.begin() || after.tick <= tick ? after : *std::prev(next);

    FaceBox box = after.box;
    if (tick > after.tick) {
        box = beyond(after, inward_from_last(), tick);
    } else if (tick < before.tick) {
        box = beyond(before, inward_from_first(), tick);
    } else if (tick < after.tick) {
        // It may have been anywhere on the way.
        box =
            with_doubt(hull(before.box, after.box), after.box.side(), std::min(tick - before.tick, after.tick - tick));
    } else {
        // The neighbours make up for a box that is too small, and steady the edge.
        const auto first = next == sightings_.begin() ? next : std::prev(next);
        for (auto other = first; other != sightings_.end() && other - next <= 1; ++other) {
            if (overlap(other->box, after.box) > steady_overlap) box = hull(box, other->box);
        }
    }

    Face face{.area = with_margin(box), .track = number_, .first_seen = before.person, .last_seen = place_of(before)};
    for (const Choice& known : choices_) {
        if (known.person == before.person && known.person == after.person) face.chosen_as.push_back(known.choice);
    }
    return face;
}

void FaceTrack::forget_before(double tick) {
    while (sightings_.size() > sightings_for_speed && sightings_[1].tick < tick) sightings_.pop_front();
}

const FaceTrack::Sighting& FaceTrack::inward_from_first() const {
    return sightings_[std::min(sightings_for_speed, sightings_.size()) - 1];
}

const FaceTrack::Sighting& FaceTrack::inward_from_last() const {
    return sightings_[sightings_.size() - std::min(sightings_for_speed, sightings_.size())];
}

}  // namespace filterdeck
