#include "core/faces/face_marked_source.hpp"

#include <utility>

namespace filterdeck {
namespace {

constexpr double reach_seconds = 0.25;
constexpr int least_reach = 6;
constexpr int greatest_reach = 16;

/// Bounds the memory for large frames, of which one keeps many threads busy anyway.
constexpr double most_pixels_under_way = 8.0 * 3840 * 2160;

}  // namespace

FaceMarkedSource::FaceMarkedSource(Source& source, Backend& backend, const std::shared_ptr<FaceFinder>& finder,
                                   std::vector<ChosenFace> choices, Time from)
    : source_(source),
      info_(source.info()),
      choices_(std::move(choices)),
      from_(info_.still ? Time{} : from),
      reach_(std::clamp(static_cast<int>(std::lround(info_.frame_rate * reach_seconds)), least_reach, greatest_reach)),
      frames_at_once_(static_cast<int>(std::clamp(most_pixels_under_way / info_.size.width / info_.size.height, 1.0,
                                                  1.0 * finder->frames_at_once()))),
      search_(backend, finder),
      tracker_(reach_) {}

std::optional<Frame> FaceMarkedSource::read() {
    std::optional<Frame> frame = next_marked();
    // The last frame is given in any case, so that the reader can tell where the source ends.
    while (frame && frame->time + frame->duration <= from_ && !held_.empty()) frame = next_marked();
    return frame;
}

void FaceMarkedSource::seek(Time time) {
    search_.abandon();
    tracker_.reset();
    held_.clear();
    ended_ = false;
    error_ = nullptr;
    from_ = info_.still ? Time{} : time;
    source_.seek(std::max(time - run_up(), Time{}));
}

/// A face that the detector loses just before `from` is known from the frames before.
Time FaceMarkedSource::run_up() const {
    return std::chrono::duration_cast<Time>(std::chrono::duration<double>(reach_ / std::max(info_.frame_rate, 1.0)));
}

std::optional<Frame> FaceMarkedSource::next_marked() {
    const auto searched = [this] { return static_cast<long>(held_.size() - search_.under_way()); };
    for (read_ahead(); search_.under_way() > 0 && searched() <= reach_ + 1; read_ahead()) {
        const long tick = first_held_ + searched();
        tracker_.add(search_.finish(), static_cast<double>(tick));
    }
    if (held_.empty()) {
        if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
        return std::nullopt;
    }
    Frame frame = std::move(held_.front());
    held_.pop_front();
    frame.faces = tracker_.cover(static_cast<double>(first_held_++), frame.upright_size(), choices_);
    return frame;
}

void FaceMarkedSource::read_ahead() {
    std::optional<Frame> skipped;
    while (!ended_ && std::cmp_less(search_.under_way(), frames_at_once_)) {
        std::optional<Frame> frame;
        try {
            frame = source_.read();
        } catch (const Error&) {
            error_ = std::current_exception();
        }
        ended_ = !frame;
        if (frame && frame->time + frame->duration < from_ - run_up()) {
            skipped = std::move(frame);
            continue;
        }
        if (ended_) frame.swap(skipped);
        skipped.reset();
        if (!frame) return;
        const Size size = frame->upright_size();
        SearchEffort effort = info_.still ? SearchEffort::for_still(size) : SearchEffort::for_video(size);
        effort.thorough_at_cuts = true;
        search_.start(*frame, effort);
        held_.push_back(std::move(*frame));
    }
}

}  // namespace filterdeck
