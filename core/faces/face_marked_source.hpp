#pragma once

#include <exception>

#include "core/faces/face_tracker.hpp"

namespace filterdeck {

/// A recorded source whose frames come with their faces. It searches every frame, several at once, and reads far
/// enough ahead to cover a face before it is first found.
class FaceMarkedSource final : public Source {
public:
    /// Frames well before `from` are read but not searched, and are not given.
    FaceMarkedSource(Source& source, Backend& backend, const std::shared_ptr<FaceFinder>& finder,
                     std::vector<ChosenFace> choices, Time from = {});

    SourceInfo info() const override { return source_.info(); }

    /// Throws a FaceError at once, and the source's own error after the frames before it.
    std::optional<Frame> read() override;

    void seek(Time time) override;
    void interrupt() override { source_.interrupt(); }

private:
    std::optional<Frame> next_marked();
    void read_ahead();
    Time run_up() const;

    Source& source_;
    SourceInfo info_;
    std::vector<ChosenFace> choices_;
    Time from_;
    int reach_;
    int frames_at_once_;
    FaceSearch search_;
    FaceTracker tracker_;
    std::deque<Frame> held_;  ///< The newest of them are still being searched.
    long first_held_ = 0;     ///< The tick of the oldest.
    bool ended_ = false;
    std::exception_ptr error_;
};

}  // namespace filterdeck
