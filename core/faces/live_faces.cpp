#include "core/faces/live_faces.hpp"

#include <array>

namespace filterdeck {
namespace {

using namespace std::chrono_literals;

constexpr Time tick_length = 33ms;
constexpr double live_reach = 15;

/// Time that passes faster than this between two frames is a seek.
constexpr Time longest_step = 1s;
constexpr int searches_to_trust_a_shot = 4;

/// Below the last, frames are dropped rather than faces missed.
constexpr std::array<double, 3> live_pixels = {1920 * 1080, 1280 * 720, 960 * 540};
constexpr Time allowed_for_a_preview = 120ms;
constexpr Time least_allowed = 25ms;
constexpr int searches_to_slow_down = 3;
constexpr int searches_to_speed_up = 60;

}  // namespace

double LiveFaces::Pace::pixels() const {
    return live_pixels[step_];
}

void LiveFaces::Pace::note(Time taken, Time allowed) {
    // The first search at a size also sets the nets up.
    if (++searches_at_step_ == 1) return;
    const double load = std::chrono::duration<double>(taken) / allowed;
    load_ += (load - load_) / std::min(searches_at_step_ - 1, 8);
    if (load_ > 1 && searches_at_step_ >= searches_to_slow_down && step_ + 1 < live_pixels.size()) {
        ++step_;
        searches_at_step_ = 0;
    } else if (step_ > 0 && searches_at_step_ >= searches_to_speed_up &&
               load_ * live_pixels[step_ - 1] < 0.8 * pixels()) {
        --step_;
        searches_at_step_ = 0;
    }
}

LiveFaces::LiveFaces(Backend& backend, std::function<std::shared_ptr<FaceFinder>()> open, bool keeps_up)
    : backend_(backend), open_(std::move(open)), keeps_up_(keeps_up), tracker_(live_reach) {}

std::shared_ptr<const Faces> LiveFaces::of(const Frame& frame, Care care, std::span<const ChosenFace> choices) {
    if (!trouble_.empty()) return nullptr;
    try {
        if (!search_) search_.emplace(backend_, open_());
        if (frame.time != time_) move_to(frame);
        search(frame, care);
    } catch (const std::exception& error) {
        trouble_ = error.what();
        return nullptr;
    }
    std::shared_ptr<const Faces> faces = tracker_.cover(tick_, frame.upright_size(), choices);
    const bool trusted = care_given_ == Care::thorough || searches_of_shot_ >= searches_to_trust_a_shot;
    if (!trusted && care != Care::preview) return nullptr;
    return faces;
}

void LiveFaces::move_to(const Frame& frame) {
    if (!time_ || frame.time < *time_ || frame.time > *time_ + longest_step) {
        search_->abandon();
        tracker_.reset();
        searches_of_shot_ = 0;
    } else {
        tick_ += std::chrono::duration<double>(frame.time - *time_) / tick_length;
    }
    time_ = frame.time;
    care_given_.reset();
}

void LiveFaces::search(const Frame& frame, Care care) {
    const bool waits = care != Care::preview || searches_of_shot_ < searches_to_trust_a_shot;
    if (search_->under_way() > 0 && (waits || search_->ready())) finish();
    if (search_->under_way() > 0 || care_given_ >= care) return;
    start(frame, care);
    if (waits) finish();
}

void LiveFaces::start(const Frame& frame, Care care) {
    const Size size = frame.upright_size();
    SearchEffort effort = care == Care::thorough ? SearchEffort::for_still(size) : SearchEffort::for_video(size);
    if (keeps_up_ && care != Care::thorough) {
        const double pixels = (care == Care::preview ? preview_pace_ : output_pace_).pixels();
        effort.scale = std::min(effort.scale, std::sqrt(pixels / size.width / size.height));
    }
    started_ = std::chrono::steady_clock::now();
    search_->start(frame, effort);
    care_given_ = care_under_way_ = care;
    // A second search of one frame comes a moment after the first.
    tick_under_way_ = tick_ += 1e-3;
}

void LiveFaces::finish() {
    Findings findings = search_->finish();
    const Time taken = std::chrono::steady_clock::now() - started_;
    if (care_under_way_ == Care::preview) preview_pace_.note(taken, allowed_for_a_preview);
    if (care_under_way_ == Care::output) output_pace_.note(taken, std::max(findings.duration * 3 / 4, least_allowed));
    if (findings.starts_a_shot()) searches_of_shot_ = 0;
    ++searches_of_shot_;
    tracker_.add(std::move(findings), tick_under_way_);
}

}  // namespace filterdeck
