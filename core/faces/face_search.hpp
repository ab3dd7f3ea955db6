#pragma once

#include <deque>

#include "core/faces/face_finder.hpp"
#include "core/pipeline/pipeline.hpp"

namespace filterdeck {

/// What a search has found in one frame, in the pixels of its upright picture.
struct Findings {
    Time time{};
    Time duration{};
    Size size{};
    std::vector<Detection> detections{};
    double change = 0;  ///< From the frame searched before: 0 for none, 1 from black to white.

    bool starts_a_shot() const { return change > 0.15; }
};

/// How hard to look.
struct SearchEffort {
    double scale = 1;  ///< Of the picture that the detector gets.
    bool thorough = false;
    bool thorough_at_cuts = false;  ///< Each of a sequence of photographs is a shot of its own.

    static SearchEffort for_video(Size size);
    static SearchEffort for_still(Size size);
};

/// Takes frames of any kind, in either memory, to a FaceFinder: the back end's own ops make the detector's picture.
/// Several may be under way, and they end in order. One thread uses it.
class FaceSearch {
public:
    /// Throws a FaceError if `finder` is null.
    FaceSearch(Backend& backend, std::shared_ptr<FaceFinder> finder);

    void start(const Frame& frame, SearchEffort effort);
    std::size_t under_way() const { return searches_.size(); }

    /// Whether finish() would not wait.
    bool ready() const;

    /// Waits for the oldest search. Throws a FaceError if it failed.
    Findings finish();

    /// Forgets the searches that are under way.
    void abandon() { searches_.clear(); }

private:
    struct Search {
        Findings findings;
        Size searched;
        std::future<std::vector<Detection>> detections;
    };

    std::shared_ptr<FaceFinder> finder_;
    Pipeline pipeline_;
    std::deque<Search> searches_;
    std::vector<int> thumbnail_;
    long requests_ = 0;
};

}  // namespace filterdeck
