#include "core/faces/face_tracker.hpp"

#include <tuple>

namespace filterdeck {
namespace {

/// Low, since taking motion for a cut only covers more, and missing one could leave the wrong person clear.
constexpr double change_at_any_cut = 0.05;

/// A slow machine searches few frames, and a track must outlast a run of misses there too.
constexpr int misses_until_lost = 6;

constexpr double overlap_of_a_mix_up = 0.1;

}  // namespace

void FaceTracker::add(Findings findings, double tick) {
    if (!shot_start_) size_ = findings.size;
    for (Detection& detection : findings.detections) detection.box = detection.box.rescaled(findings.size, size_);
    note_change(findings, tick);
    const std::vector<Detection>& detections = findings.detections;
    const std::vector<FaceTrack*> owners = owners_of(detections, tick);
    std::vector<bool> alone;
    for (std::size_t index = 0; index < detections.size(); ++index) {
        alone.push_back(std::ranges::none_of(tracks_, [&](const FaceTrack& other) {
            return &other != owners[index] && other.sure() && other.in_this_shot() && !is_lost(other, tick) &&
                   overlap(other.last().box, detections[index].box) > overlap_of_a_mix_up;
        }));
    }

    for (FaceTrack& track : tracks_) track.miss();
    for (std::size_t index = 0; index < detections.size(); ++index) {
        FaceTrack& track = owners[index] != nullptr ? *owners[index] : tracks_.emplace_back(tracks_begun_++);
        track.add({tick, findings.time, findings.duration, *shot_start_, detections[index].box}, detections[index].sure,
                  alone[index]);
    }
}

std::shared_ptr<const Faces> FaceTracker::cover(double tick, Size size, std::span<const ChosenFace> choices) {
    std::erase_if(tracks_, [&](const FaceTrack& track) { return is_lost(track, tick); });
    while (!clean_cuts_.empty() && clean_cuts_.front() < tick - reach_) clean_cuts_.pop_front();
    auto faces = std::make_shared<Faces>();
    for (FaceTrack& track : tracks_) {
        track.match(choices);
        track.forget_before(tick - reach_);
        if (track.sure() && tick >= track.first_tick() - reach_ && !is_cut_off(track, tick))
            faces->all.push_back(track.at(tick));
    }
    for (Face& face : faces->all) face.area = face.area.rescaled(size_, size);
    return faces;
}

void FaceTracker::reset() {
    tracks_.clear();
    shot_start_.reset();
    clean_cuts_.clear();
    likely_cut_.reset();
    was_calm_ = false;
}

/// A clean cut has calm on both sides, unlike a flash or a fast pan, in which faces are most easily lost.
void FaceTracker::note_change(const Findings& findings, double tick) {
    const bool calm = shot_start_ && findings.change <= change_at_any_cut;
    if (likely_cut_ && calm) clean_cuts_.push_back(*likely_cut_);
    likely_cut_ = was_calm_ && findings.starts_a_shot() ? std::optional(tick) : std::nullopt;
    was_calm_ = calm;
    if (calm) return;
    shot_start_ = findings.time;
    for (FaceTrack& track : tracks_) track.note_cut();
}

bool FaceTracker::is_cut_off(const FaceTrack& track, double tick) const {
    return std::ranges::any_of(
        clean_cuts_, [&](double cut) { return tick < cut ? cut <= track.first_tick() : track.last().tick < cut; });
}

bool FaceTracker::is_lost(const FaceTrack& track, double tick) const {
    return tick - track.last().tick > reach_ && track.misses() >= misses_until_lost;
}

/// For each detection, the track that it carries on, or null. The likeliest pairs go first.
std::vector<FaceTrack*> FaceTracker::owners_of(const std::vector<Detection>& detections, double tick) {
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
        if (is_lost(tracks_[track], tick)) continue;
        for (std::size_t detection = 0; detection < detections.size(); ++detection) {
            if (!detections[detection].sure && !tracks_[track].takes_doubtful()) continue;
            const double distance = tracks_[track].distance_to(detections[detection].box, tick);
            // A sure track has first call, or a doubtful double of it could take its place.
            if (distance < 1) pairs.emplace_back(distance + (tracks_[track].sure() ? 0 : 1), track, detection);
        }
    }
    std::ranges::sort(pairs);

    std::vector<FaceTrack*> owners(detections.size());
    std::vector<bool> taken(tracks_.size());
    for (const auto& [distance, track, detection] : pairs) {
        if (taken[track] || owners[detection] != nullptr) continue;
        taken[track] = true;
        owners[detection] = &tracks_[track];
    }
    return owners;
}

}  // namespace filterdeck
