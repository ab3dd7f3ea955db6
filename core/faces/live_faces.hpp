#pragma once

#include <functional>
#include <string>

#include "core/faces/face_tracker.hpp"

namespace filterdeck {

/// Finds the faces of a source as it plays, with no frame to look ahead to. One thread uses it.
class LiveFaces {
public:
    /// In rising order.
    enum class Care : std::uint8_t {
        preview,   ///< Does not wait: covers where the faces of an earlier frame may have got to.
        output,    ///< Waits for the frame's own search.
        thorough,  ///< Waits for a search as hard as a still's.
    };

    /// `open` is called on first use. If `keeps_up`, pictures are searched at a size that the machine manages in time.
    LiveFaces(Backend& backend, std::function<std::shared_ptr<FaceFinder>()> open, bool keeps_up = true);

    /// The same frame may come again, and is not searched again unless with more care. Null stands for a frame that is
    /// to be covered whole: after a failure, and for an output's first frames of a shot, where a miss would show.
    std::shared_ptr<const Faces> of(const Frame& frame, Care care, std::span<const ChosenFace> choices = {});

    /// Why no more faces are found; empty while all is well.
    const std::string& trouble() const { return trouble_; }

private:
    /// Chooses the size to search at, from how long searches have taken.
    class Pace {
    public:
        double pixels() const;
        void note(Time taken, Time allowed);

    private:
        std::size_t step_ = 0;
        int searches_at_step_ = 0;
        double load_ = 0;  ///< A running mean of the time taken over the time allowed.
    };

    void move_to(const Frame& frame);
    void search(const Frame& frame, Care care);
    void start(const Frame& frame, Care care);
    void finish();

    Backend& backend_;
    std::function<std::shared_ptr<FaceFinder>()> open_;
    bool keeps_up_;
    std::optional<FaceSearch> search_;
    FaceTracker tracker_;
    Pace preview_pace_;
    Pace output_pace_;
    std::string trouble_;

    std::optional<Time> time_;  ///< Of the newest frame.
    double tick_ = 0;
    std::optional<Care> care_given_;  ///< To the newest frame's own search, if it has one.
    int searches_of_shot_ = 0;

    // Of the search that is under way.
    Care care_under_way_ = Care::preview;
    double tick_under_way_ = 0;
    std::chrono::steady_clock::time_point started_;
};

}  // namespace filterdeck
